"""Setting up mail, and sending a test."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from frontend.forms.mail import MailServerForm, TestMailForm
from frontend.views.administration.base import administration_button, administration_page
from frontend.views.base import PageContext
from gameplay.messages import explain
from gameplay.rules.refusal import Refusal
from tournaments.accounts.links import is_local_address
from tournaments.accounts.permissions import require_user
from tournaments.administration import mail
from tournaments.models import MailServer
from tournaments.runtime import network
from tournaments.runtime.pools import slow


@administration_page
def server(context: PageContext) -> HttpResponse:
    stored = MailServer.objects.values(*(name for name in MailServerForm.base_fields if name != "password")).first()
    form = MailServerForm(context.posted, initial=stored)
    if context.saved(lambda: mail.set_up(context.actor, form.instance), form):
        return redirect("mail")
    return context.render(
        "administration/mail.html",
        form=form,
        test_form=TestMailForm(initial={"to": require_user(context.actor).email or (stored or {}).get("sender")}),
        health=mail.health(),
        from_environment=settings.SENDS_MAIL,
        fixed_sender=settings.EMAIL_FROM,
        address=network.public_url(),
        local=is_local_address(network.public_url()),
    )


@slow
@administration_page
def send_test(context: PageContext) -> HttpResponse:
    """Send a test. It is no `button`, whose transaction would make every write wait for a mail server that hangs."""
    if context.posted is None:
        return redirect("mail")
    try:
        to = context.clean(TestMailForm)["to"]
        if mail.send_test(context.actor, to):
            context.notify(_("The mail server took the test. Look for it at %s, also among the spam.") % to)
        else:
            messages.error(context.request, _("The test was not sent."))
    except Refusal as refusal:
        messages.error(context.request, explain(refusal))
    return redirect("mail")


@administration_button
def turn_off(context: PageContext) -> None:
    mail.turn_off(context.actor)
    context.notify(_("Mail is turned off."))
