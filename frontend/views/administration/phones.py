"""The page that lets phones in, and gives a laptop a public address."""

from django.conf import settings
from django.http import HttpResponse
from django.shortcuts import redirect

from frontend.forms.phones import AddressForm, PublicAddressForm
from frontend.views.administration.base import administration_button, administration_page
from frontend.views.base import PageContext, is_local
from tournaments.administration import phones
from tournaments.runtime import adapters, network


@administration_page
def overview(context: PageContext) -> HttpResponse:
    if not network.is_adjustable():
        return context.render("administration/fixed-address.html", url=network.public_url())
    saved = network.saved()
    port = None if context.refreshing else phones.suggested_public_port()  # A refresh leaves the form as it is.
    form = PublicAddressForm(context.posted, initial={"url": saved.public_url, "port": port})
    if context.saved(lambda: phones.set_public_address(context.actor, **form.cleaned_data), form):
        return redirect(context.request.get_full_path())
    for_phones, for_tunnel = (saved.address, network.own_port()), (network.LOOPBACK, saved.public_port)
    came_from = context.request.GET.get("back", "")
    return context.render(
        "administration/phones.html",
        form=form,
        saved=saved,
        letting_in=network.lets_phones_in(),
        by_command=settings.OPEN_TO_LAN,
        url=network.phones_url(),
        others={address: name for address, name in adapters.addresses().items() if address != saved.address},
        phone_arrived=for_phones in network.reached,
        phones_blocked=for_phones in network.unopened,
        tunnel_arrived=for_tunnel in network.reached,
        tunnel_blocked=for_tunnel in network.unopened,
        came_from=came_from if is_local(came_from) else "",
    )


let_in = administration_button(lambda context: phones.let_in(context.actor, **context.clean(AddressForm)))
shut_out = administration_button(lambda context: phones.shut_out(context.actor))
accept_new_address = administration_button(lambda context: phones.accept_new_address(context.actor))
remove_public_address = administration_button(lambda context: phones.remove_public_address(context.actor))
