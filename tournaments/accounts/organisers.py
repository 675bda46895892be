"""Making accounts: the first by a one-time link, the rest by command, invitation or claim."""

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX, make_password
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext_noop as _

from gameplay.rules.refusal import Conflict, Refusal
from tournaments.models import IdempotencyRecord, Tournament, User

DEMO_USERNAME = "demo"


def can_sign_in() -> QuerySet[User]:
    """Return the organisers who have a password. Those made by the `token` or `demo` command have none."""
    return User.objects.filter(is_organiser=True).exclude(password__startswith=UNUSABLE_PASSWORD_PREFIX)


def needs_setup() -> bool:
    return not can_sign_in().exists()


def setup_key() -> str:
    return salted_hmac("first-run", "", algorithm="sha256").hexdigest()[:32]


def opens_setup(key: str) -> bool:
    return constant_time_compare(key, setup_key()) and needs_setup()


@transaction.atomic
def create_first_organiser(username: str, password: str) -> User:
    """Create the first organiser, who is the administrator.

    They also take over a demo that was loaded by command before anybody could sign in.
    """
    # There is no user to lock yet. A second request waits at this row, and then finds the first one's user.
    IdempotencyRecord.objects.select_for_update().get_or_create(key="first-run")
    if not needs_setup():
        raise Conflict("setup_done", _("This link has been used. Sign in instead."))
    user = find_or_create(username)
    user.set_password(password)
    user.is_organiser = user.is_administrator = True
    user.save()
    if demo := User.objects.filter(username=DEMO_USERNAME).first():
        Tournament.objects.filter(organiser=demo).update(organiser=user)
        demo.players.update(organiser=user)
        demo.leagues.update(organiser=user)
    return user


def find_or_create(username: str) -> User:
    """Return the user with this name, or create an organiser who has no password yet."""
    try:
        User._meta.get_field("username").clean(username, None)
    except ValidationError as error:
        raise Refusal("bad_username", "%(cause)s", cause=" ".join(error.messages)) from None
    name = User.normalize_username(username)
    return User.objects.get_or_create(username=name, defaults={"password": make_password(None)})[0]


def register(username: str, password: str, email: str) -> User:
    """Create an account for somebody who holds an invitation or a claim link. It has no rights yet."""
    details = {"password": make_password(password), "email": email, "is_organiser": False}
    user, new = User.objects.get_or_create(username=User.normalize_username(username), defaults=details)
    if not new:
        raise Conflict("username_taken", _("That username is taken."))
    return user


@transaction.atomic
def reset_password(user: User, password: str) -> None:
    """Set a new password, which also signs the user out everywhere and revokes their tokens."""
    user.set_password(password)
    user.save(update_fields=["password"])
    user.tokens.all().delete()


@transaction.atomic
def update(user: User, email: str, password: str) -> None:
    user.email = email
    user.save(update_fields=["email"])
    if password:
        reset_password(user, password)
