"""An administrator in a browser, and the organisers whom they look after."""

from django.contrib.auth.hashers import make_password

from tests.support.clients import Browser, signed_in, text_of
from tournaments.accounts.organisers import find_or_create
from tournaments.models import User

PASSWORD = "high noon at the café"


def with_password(name, **fields):
    User.objects.filter(pk=find_or_create(name).pk).update(password=make_password(PASSWORD), **fields)
    return User.objects.get(username=name)


def sign_in(name, password=PASSWORD):
    return Browser().post("/sign-in/", {"username": name, "password": password})


class Administrator:
    def __init__(self, name="alma"):
        self.user = with_password(name, is_administrator=True)
        self.browser = signed_in(name)

    def read(self, page):
        return text_of(self.browser.get(f"/administration/{page}"))

    def press(self, button, organiser=None, **fields):
        """The text of the page to which the button leads."""
        if organiser:
            fields["organiser"] = User.objects.get(username=organiser).pk
        back = f"/administration/{button.split('/')[0]}/"
        return text_of(self.browser.post(f"/administration/{button}", {**fields, "back": back}, follow=True))
