"""The forms of the administrator's Phones page."""

import re
from urllib.parse import urlsplit

from django import forms
from django.utils.translation import gettext_lazy as _


class AddressForm(forms.Form):
    address = forms.GenericIPAddressField(protocol="IPv4", required=False)


class PublicAddressForm(forms.Form):
    port = forms.IntegerField(
        label=_("The tunnel's port"),
        help_text=_("Point the tunnel at this port of 127.0.0.1, and at no other."),
        min_value=1024,
        max_value=65535,
    )
    url = forms.URLField(
        label=_("Public address"),
        help_text=_("The tunnel tells you this. It starts with https://."),
        assume_scheme="https",
        max_length=200,
        widget=forms.TextInput({"inputmode": "url"}),  # A browser would refuse a name without its https://.
    )

    def clean_url(self) -> str:
        """Return the address as a browser writes it in `Origin`, which forms and sockets are checked against."""
        parts = urlsplit(self.cleaned_data["url"])
        host = parts.netloc.lower().removesuffix(":443")
        if parts.scheme != "https":
            raise forms.ValidationError(_("The address must start with https://."))
        found = re.fullmatch(r"(?:[a-z0-9-]+\.)*[a-z0-9-]+(?::([1-9]\d*))?", host, re.ASCII)
        if not found or int(found[1] or 443) > 65535 or parts.path.strip("/") or parts.query or parts.fragment:
            raise forms.ValidationError(_("Give the name alone, in Latin letters, as in https://bullets.example.org."))
        return f"https://{host}"
