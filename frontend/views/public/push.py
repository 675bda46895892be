"""What a personal page needs in order to reach a locked phone."""

import json

from django.http import HttpRequest, HttpResponse
from django.templatetags.static import static
from django.views.decorators.cache import cache_control

from frontend.forms.push import EndpointForm, SubscriptionForm
from frontend.views.base import READ_ONLY, PageContext, page
from frontend.views.manifests import manifest_response
from tournaments.accounts.permissions import require_player
from tournaments.actions.registration import push_subscriptions


@page(methods=("POST",))
def subscribe(context: PageContext) -> HttpResponse:
    require_player(context.actor, context.tournament)
    push_subscriptions.subscribe(context.actor, context.tournament, **context.clean(SubscriptionForm))
    return HttpResponse(status=204)


@page(methods=("POST",))
def unsubscribe(context: PageContext) -> HttpResponse:
    require_player(context.actor, context.tournament)
    push_subscriptions.unsubscribe(context.actor, context.tournament, **context.clean(EndpointForm))
    return HttpResponse(status=204)


@cache_control(no_cache=True)
def worker(request: HttpRequest) -> HttpResponse:
    """Serve the service worker from a fixed address, since a subscription belongs to the worker's address."""
    return HttpResponse(f"importScripts({json.dumps(static('worker/push.js'))});\n", content_type="text/javascript")


@page(methods=READ_ONLY)
def manifest(context: PageContext) -> HttpResponse:
    """Describe the page as an app. It starts at the personal link, because an iPhone gives an app its own cookies."""
    entry, name = require_player(context.actor, context.tournament), context.tournament.name
    return manifest_response(name, name, f"/me/?key={entry.key}")
