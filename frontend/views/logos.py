"""Uploading and serving the logos of leagues and tournaments."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from frontend.forms.tournament import LogoForm
from frontend.views.base import PageContext, page
from tournaments.accounts.permissions import Role
from tournaments.actions.setup.logos import set_logo
from tournaments.models import Logo
from tournaments.runtime.pools import slow

KEEP_FOR_A_YEAR = {"Cache-Control": "private, max-age=31536000, immutable"}


@slow
@page(Role.ORGANISER, methods=("POST",))
def upload(context: PageContext) -> HttpResponse:
    of_league = "league" in context.kwargs
    owner = context.league if of_league else context.tournament
    form = LogoForm(context.posted, context.request.FILES)
    if "remove" in context.posted:
        set_logo(context.actor, owner)
    elif form.is_valid():
        set_logo(context.actor, owner, form.cleaned_data["logo"])
        context.notify(_("Saved."))
    else:
        messages.error(context.request, " ".join(map(str, form.errors["logo"])))
    return redirect("league-settings" if of_league else "settings", owner.pk)


@require_safe
def logo(request: HttpRequest, logo: str, size: str) -> HttpResponse:
    """Serve a logo to whoever knows its id, which only the pages that show it give away."""
    data = Logo.objects.filter(pk=logo).values_list(size, flat=True).first()
    if data is None:
        raise Http404
    return HttpResponse(bytes(data), content_type="image/webp", headers=KEEP_FOR_A_YEAR)
