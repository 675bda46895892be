"""Web Push, against a stand-in service on loopback that decrypts what it is sent."""

import json
import os
import re
import ssl
from datetime import timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import http_ece
import pytest
import trustme
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.db import transaction
from django.utils import timezone
from django.utils.http import urlsafe_base64_encode
from py_vapid import Vapid

from tests.support.clients import Night, lost_messages
from tests.support.leagues import at
from tournaments.models import PushSubscription
from tournaments.runtime import web_push

BROWSER_KEY, AUTH = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
KEYS = {
    "p256dh": urlsafe_base64_encode(
        BROWSER_KEY.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    ),
    "auth": urlsafe_base64_encode(AUTH),
}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        message = json.loads(http_ece.decrypt(body, private_key=BROWSER_KEY, auth_secret=AUTH))
        self.server.received.append({**message, "path": self.path, "authorization": self.headers["Authorization"]})
        self.send_response(self.server.status)
        self.send_header("Location", "/elsewhere")
        self.send_header("Content-Length", "0")
        self.end_headers()

    def log_message(self, *arguments):
        pass


@pytest.fixture
def pushing(settings):
    settings.PUBLIC_URL = "https://bullets.test"


@pytest.fixture
def service(pushing, monkeypatch, tmp_path):
    authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(tmp_path / "ca.pem"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.socket = context.wrap_socket(server.socket, server_side=True)
        server.url, server.received, server.status = f"https://127.0.0.1:{server.server_port}", [], 201
        monkeypatch.setattr(web_push, "PUSH_SERVICES", re.compile(re.escape(server.url) + "/.*"))
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def subscribe(night, entry, endpoint, language="en", **keys):
    fields = {"endpoint": endpoint, **KEYS, **keys}
    return night.phone(entry).post(f"/t/{night.id}/me/subscribe/", fields, headers={"Accept-Language": language})


def where(round_, entry):
    return next((m["table"], seat) for m in round_["matches"] for seat, each in m["seats"].items() if each == entry)


def titles(service):
    return [message["title"] for message in service.received]


def later(seconds):
    return at(f"{timezone.now() + timedelta(seconds=seconds):%Y-%m-%dT%H:%M:%S}")


def test_each_phone_is_told_its_table_once_a_round_in_its_language_and_signed(anna, service):
    night = Night(anna, 8)
    ada, ben = night.entries[:2]
    subscribe(night, ada, f"{service.url}/ada"), subscribe(night, ben, f"{service.url}/ben", "el")
    first = night.draw()
    night.patch("", announcement="Pizza")
    night.play(first)
    english, greek = sorted(service.received, key=lambda message: message["path"])
    assert english["title"] == "Go to table {} · Round 1, seat {}".format(*where(first, ada))
    assert (english["body"], english["url"]) == ("Player 1", f"/t/{night.id}/me/")
    assert greek["title"].startswith(f"Στο τραπέζι {where(first, ben)[0]}")
    assert Vapid.verify(english["authorization"])
    assert english["authorization"].endswith(f"k={web_push.public_key()}")
    night.draw()
    assert len(service.received) == 4


def test_a_draft_tells_nobody_and_a_swap_or_a_round_taken_back_does(anna, service):
    night = Night(anna, 8)
    one, other = (match["seats"]["E"] for match in night.draw(draft=True)["matches"])
    subscribe(night, one, f"{service.url}/one")
    with transaction.atomic():
        with lost_messages():
            night.post("rounds/1/publish/")
        transaction.set_rollback(True)
    with later(1):
        assert service.received == []
    night.post("rounds/1/publish/")
    night.post("rounds/1/swap/", {"one": one, "other": other})
    night.post("rounds/1/withdraw/")
    assert titles(service) == [
        "Go to table 1 · Round 1, seat E",
        "Go to table 2 · Round 1, seat E",
        "Round 1 has been taken back. Please wait.",
    ]


def test_a_warning_is_pushed_once_without_its_reason_and_holds_back_no_table(anna, service):
    night = Night(anna, 8)
    ada, ben = night.entries[:2]
    subscribe(night, ada, f"{service.url}/ada")
    anna.post(f"entries/{ben}/warnings/", {"reason": "Late"})
    with lost_messages():
        anna.post(f"entries/{ada}/warnings/", {"reason": "Peeked"})
    table = "Go to table {} · Round 1, seat {}".format(*where(night.draw(), ada))
    night.patch("", announcement="Pizza")
    assert titles(service) == ["You have been given a warning", table]
    assert "Peeked" not in str(service.received)


def test_a_bracket_calls_its_winners_to_their_next_table(anna, service):
    night = Night(anna, 8, [{"format": "knockout", "table_size": 2}])
    matches = night.draw()["matches"]
    subscribe(night, matches[0]["seats"]["N"], f"{service.url}/winner")
    for match in matches:
        night.report(match)
    assert [title.split(" · ")[1][:7] for title in titles(service)] == ["Round 2"]


@pytest.mark.parametrize("status", [404, 410, 403, 307])
def test_a_dead_subscription_is_dropped_and_no_redirect_is_followed(anna, service, status):
    night, service.status = Night(anna, 4), status
    subscribe(night, night.entries[0], f"{service.url}/gone")
    night.draw()
    assert ([message["path"] for message in service.received], PushSubscription.objects.count()) == (["/gone"], 0)


def test_a_busy_service_is_tried_again_but_not_for_ever(anna, service):
    night, service.status = Night(anna, 4), 503
    subscribe(night, night.entries[0], f"{service.url}/busy")
    night.draw()
    for minutes in range(1, 8):
        with later(60 * minutes):
            pass
    assert (len(service.received), PushSubscription.objects.get().due_at) == (5, None)


def test_an_error_with_one_phone_costs_the_others_nothing(anna, service):
    night = Night(anna, 4)
    for entry in night.entries[:2]:
        subscribe(night, entry, f"{service.url}/{entry}")
    PushSubscription.objects.filter(entry=night.entries[0]).update(p256dh="BAAA" * 22)
    night.draw()
    with later(60):
        assert [message["body"] for message in service.received] == ["Player 2"]


def test_a_lost_task_is_found_by_the_tick(anna, service):
    night = Night(anna, 4)
    subscribe(night, night.entries[0], f"{service.url}/late")
    night.draw(draft=True)
    with lost_messages():
        night.post("rounds/1/publish/")
    assert service.received == []
    with later(2):
        assert len(service.received) == 1


def test_a_new_personal_link_or_turning_alerts_off_ends_them(anna, service):
    night = Night(anna, 4)
    for entry in night.entries[:2]:
        subscribe(night, entry, f"{service.url}/{entry}")
    anna.post(f"entries/{night.entries[0]}/new-link/")
    night.phone(night.entries[1]).post(
        f"/t/{night.id}/me/unsubscribe/", {"endpoint": f"{service.url}/{night.entries[1]}"}
    )
    night.draw()
    assert (service.received, PushSubscription.objects.count()) == ([], 0)


@pytest.mark.parametrize(
    ("endpoint", "allowed"),
    [
        ("https://fcm.googleapis.com/fcm/send/a:b-c_d", True),
        ("https://updates.push.services.mozilla.com/wpush/v2/abc", True),
        ("https://web.push.apple.com/QabC", True),
        ("https://wns2-par02p.notify.windows.com/w/?token=a%2b", True),
        ("http://fcm.googleapis.com/a", False),
        ("https://fcm.googleapis.com:8443/a", False),
        ("https://fcm.googleapis.com.example.test/a", False),
        ("https://fcm.googleapis.com@example.test/a", False),
        ("https://example.test\\.push.apple.com/a", False),
        ("https://example.test/.push.apple.com/a", False),
        ("https://notpush.apple.com/a", False),
        ("https://a..push.apple.com/a", False),
        ("https://127.0.0.1/a", False),
    ],
)
def test_only_the_known_services_are_accepted(endpoint, allowed):
    assert web_push.is_known_service(endpoint) == allowed


def test_an_unknown_service_or_a_bad_key_is_refused_and_an_entry_keeps_five_phones(anna, service):
    night = Night(anna, 2)
    entry = night.entries[0]
    assert subscribe(night, entry, "https://example.test/a").status_code == 400
    assert subscribe(night, entry, f"{service.url}/a", p256dh="BAAA").status_code == 400
    for number in (1, 2, 3, 4, 5, 1, 6):
        assert subscribe(night, entry, f"{service.url}/{number}").status_code == 204
    assert {each.endpoint[-1] for each in PushSubscription.objects.all()} == set("23456")
