from typing import Any

from django.conf import settings
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.accounts.permissions import Role
from tournaments.api.endpoint import Endpoint
from tournaments.api.fields import StrictSerializer
from tournaments.api.schema import CURSOR, paged
from tournaments.models import Delivery, Webhook
from tournaments.models.webhooks import MAX_URL
from tournaments.webhooks import actions
from tournaments.webhooks.queries import why_paused


class WebhookRequestSerializer(StrictSerializer):
    url = serializers.CharField(max_length=MAX_URL, help_text="A program's address, or that of a Discord webhook.")
    language = serializers.ChoiceField(
        settings.LANGUAGES, required=False, help_text="Of Discord's posts. The request's own, if left out."
    )
    allow_private = serializers.BooleanField(
        required=False, help_text="Agrees to send a private event's names and results there."
    )


class WebhookSerializer(serializers.ModelSerializer[Webhook]):
    host = serializers.CharField(help_text="The rest of the address is never shown.")
    paused = serializers.SerializerMethodField(help_text="Why it sends nothing, or null if it does send.")

    class Meta:
        model = Webhook
        fields = ["id", "host", "discord", "language", "allow_private", "paused", "created_at"]

    def get_paused(self, webhook: Webhook) -> str | None:
        return why_paused(webhook)


class NewWebhookSerializer(WebhookSerializer):
    class Meta(WebhookSerializer.Meta):
        fields = [*WebhookSerializer.Meta.fields, "secret"]


class DeliverySerializer(serializers.ModelSerializer[Delivery]):
    problem = serializers.CharField(allow_blank=True, help_text="Why it has not arrived.")

    class Meta:
        model = Delivery
        fields = ["id", "type", "tournament", "created_at", "status", "attempts", "due_at", "http_status", "problem"]


class WebhooksView(Endpoint):
    reading = Role.ORGANISER

    @extend_schema(responses=WebhookSerializer(many=True))
    def get(self, request: Request, **kwargs: Any) -> Response:
        """List the webhooks."""
        return Response(WebhookSerializer(self.objects.competition.webhooks.all(), many=True).data)

    @extend_schema(request=WebhookRequestSerializer, responses={201: NewWebhookSerializer})
    def post(self, request: Request, **kwargs: Any) -> Response:
        """Add a webhook. Only this answer has its secret. A private event answers 409 without `allow_private`."""
        webhook = actions.add(self.actor, self.objects.competition, **self.body(WebhookRequestSerializer))
        return Response(NewWebhookSerializer(webhook).data, 201)


class WebhookDetailView(Endpoint):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, **kwargs: Any) -> Response:
        """Remove a webhook and its deliveries."""
        actions.remove(self.actor, self.objects.webhook)
        return Response(status=204)


class WebhookTestView(Endpoint):
    @extend_schema(request=None, responses={202: DeliverySerializer})
    def post(self, request: Request, **kwargs: Any) -> Response:
        """Send a test to a webhook. Its deliveries then show how that went."""
        return Response(DeliverySerializer(actions.send_test(self.actor, self.objects.webhook)).data, 202)


class DeliveriesView(Endpoint):
    reading = Role.ORGANISER

    @extend_schema(parameters=[CURSOR], responses=paged(DeliverySerializer))
    def get(self, request: Request, **kwargs: Any) -> Response:
        """List a webhook's deliveries of the last two weeks, the newest first."""
        return self.page(self.objects.webhook.deliveries.all(), "-created_at", DeliverySerializer)
