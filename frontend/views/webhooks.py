"""The webhooks of a tournament or a league."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from frontend.forms.webhooks import WebhookForm
from frontend.views.base import READ_ONLY, PageContext, page
from tournaments.accounts.permissions import Role
from tournaments.models import League, Tournament, Webhook
from tournaments.webhooks import actions
from tournaments.webhooks.queries import deliveries_of, why_paused

DELIVERIES_ON_A_PAGE = 30


@page(Role.ORGANISER)
def manage(context: PageContext) -> HttpResponse:
    """List the webhooks, and add one. Its secret goes into this response alone."""
    owner = context.competition
    form = WebhookForm(context.posted, private=owner.private)
    added: list[Webhook] = []
    if context.saved(lambda: added.append(actions.add(context.actor, owner, **form.cleaned_data)), form):
        if added and not added[0].discord:
            return context.render("webhooks/secret.html", **_frame(owner), webhook=added[0])
        if not added and not owner.webhooks.filter(discord=True).exists():
            messages.info(context.request, _("A secret is shown only once. If you missed it, add the webhook anew."))
        return redirect(context.request.path)
    listed = [(webhook, why_paused(webhook), deliveries_of(webhook).first()) for webhook in owner.webhooks.all()]
    warning = _(actions.PRIVATE_WARNING) if owner.private else ""
    return context.render("webhooks/list.html", **_frame(owner), form=form, webhooks=listed, warning=warning)


@page(Role.ORGANISER, methods=READ_ONLY)
def deliveries(context: PageContext) -> HttpResponse:
    webhook = context.webhook
    shown = Paginator(deliveries_of(webhook), DELIVERIES_ON_A_PAGE).get_page(context.request.GET.get("page"))
    values = {"webhook": webhook, "paused": why_paused(webhook), "listed": shown, "now": timezone.now()}
    return context.render("webhooks/deliveries.html", **_frame(webhook.owner), **values)


def _frame(owner: Tournament | League) -> dict[str, str]:
    """Return the template that a page extends, and the address of the list."""
    if isinstance(owner, League):
        return {"base": "league/base.html", "list_url": reverse("league-webhooks", args=[owner.pk])}
    return {"base": "desk/base.html", "list_url": reverse("webhooks", args=[owner.pk])}
