from dataclasses import dataclass

from django.http import HttpRequest

from tournaments.models import User

SESSION_KEY = "referees"


@dataclass(frozen=True)
class Actor:
    """Whoever is asking. One phone may referee several tournaments, and be signed in as well."""

    user: User | None = None
    referee_ids: tuple[str, ...] = ()

    @property
    def anonymous(self) -> bool:
        return self.user is None and not self.referee_ids


SERVICE = Actor()  # in the audit trail: the service, acting by itself


def browser_actor(request: HttpRequest) -> Actor:
    user = request.user if isinstance(request.user, User) else None
    return Actor(user, tuple(request.session.get(SESSION_KEY, ())))


def remember_referee(request: HttpRequest, referee_id: str) -> None:
    request.session.cycle_key()
    request.session[SESSION_KEY] = [*request.session.get(SESSION_KEY, [])[-20:], referee_id]
