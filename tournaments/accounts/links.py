"""The URLs that are handed to referees, players and co-organisers."""

from dataclasses import dataclass
from ipaddress import ip_address
from urllib.parse import urlsplit

from django.core import signing
from django.http import HttpRequest
from django.utils.crypto import salted_hmac
from django.utils.translation import get_language

from tournaments.models import CircuitInvitation, Entry, Invitation, League, Player, RefereeLink, Stream, Tournament
from tournaments.runtime import network


def absolute_url(request: HttpRequest, path: str) -> str:
    """Build a full URL.

    The organiser may be on localhost, which is no use to a phone, so the public address is preferred and then the
    Wi-Fi's. A phone that came by the Wi-Fi stays on it, since its cookies are there and the internet may not be.
    """
    wifi_url = network.phones_url()
    on_the_wifi = wifi_url == f"http://{request.headers.get('Host')}"
    base = wifi_url if on_the_wifi else network.public_url() or wifi_url
    return f"{base}{path}" if base else request.build_absolute_uri(path)


def referee_url(request: HttpRequest, link: RefereeLink) -> str:
    """Build the URL that a referee joins by. The key is in the query string, because logs record paths."""
    return absolute_url(request, f"/join/?key={link.key}")


def player_url(request: HttpRequest, entry: Entry) -> str:
    return absolute_url(request, f"/me/?key={entry.key}")


def check_in_url(request: HttpRequest, tournament: Tournament) -> str:
    return absolute_url(request, f"/check-in/?key={tournament.check_in_key}")


def league_code_url(request: HttpRequest, league: League) -> str:
    return absolute_url(request, f"/tonight/?key={league.code_key}")


def overlay_url(request: HttpRequest, stream: Stream) -> str:
    """Build the overlay's URL. It names the language, because a streaming program has no way to choose one."""
    return absolute_url(request, f"/overlay/?key={stream.key}&language={get_language()}")


def is_loopback(url: str) -> bool:
    return urlsplit(url).hostname in ("localhost", "127.0.0.1", "::1")


def is_local_address(url: str) -> bool:
    """Whether a URL works only on this computer or its Wi-Fi, whose router may give it another address next time."""
    host = urlsplit(url).hostname or ""
    try:
        return not ip_address(host).is_global
    except ValueError:
        return "." not in host or host.endswith(".local")


def works_from_home() -> bool:
    return not is_local_address(network.public_url())


@dataclass(frozen=True)
class Reach:
    """Who can use the links and codes on a page."""

    only_this_computer: bool
    only_the_wifi: bool
    from_home: bool
    changed: network.Network | None  # It is set while the Wi-Fi's address is new.


def reach_of(request: HttpRequest) -> Reach:
    url, saved = absolute_url(request, "/"), network.saved()
    changed = saved if network.phones_url() and saved.outdated_url else None
    return Reach(is_loopback(url), is_local_address(url), not is_local_address(url) or works_from_home(), changed)


def invitation_url(request: HttpRequest, invitation: Invitation) -> str:
    return absolute_url(request, f"/invitation/?key={invitation.key}")


def account_url(request: HttpRequest, path: str) -> str:
    """Build the URL of a page that takes a password. With no HTTPS address, only this computer's own will do."""
    url = absolute_url(request, path)
    return url if url.startswith("https:") else request.build_absolute_uri(path)


def claim_key(player: Player) -> str:
    return signing.dumps([player.pk, player.releases], salt="claim")


def claim_url(request: HttpRequest, player: Player) -> str:
    return absolute_url(request, f"/claim/?key={claim_key(player)}")


def calendar_key(subject: League | Player) -> str:
    """Return the signed key of a calendar feed, which is needed because calendar programs cannot sign in.

    The key changes with the league's visibility, so hiding a league stops its feeds.
    """
    league = subject if isinstance(subject, League) else subject.league
    seal = salted_hmac("calendar", f"{subject.pk} {league and league.visibility}", algorithm="sha256")
    return f"{subject.pk}-{seal.hexdigest()[:24]}"


def calendar_url(request: HttpRequest, subject: League | Player) -> str:
    return absolute_url(request, f"/calendar.ics?key={calendar_key(subject)}")


def circuit_invitation_url(request: HttpRequest, invitation: CircuitInvitation) -> str:
    return absolute_url(request, f"/circuit-invitation/?key={invitation.key}")
