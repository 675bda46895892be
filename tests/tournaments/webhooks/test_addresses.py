"""Only public addresses are called. The resolver and the connection are stand-ins, so no packet leaves."""

import pytest

from tests.support.clients import Night
from tests.support.webhooks import Reply
from tournaments.runtime import public_http

LOCAL = [
    *("127.0.0.1", "0.0.0.0", "10.1.2.3", "172.16.0.1", "192.168.1.1", "100.64.0.1", "169.254.0.7", "192.0.0.100"),
    *("224.0.0.1", "255.255.255.255", "::", "::1", "fd00::1", "fe80::1%eth0", "fec0::1", "ff0e::1", "::7f00:1"),
    *("::ffff:10.0.0.1", "64:ff9b::10.0.0.1", "2002:a00:1::"),
]
PUBLIC = ["93.184.216.34", "2606:2800:220:1::1", "64:ff9b::93.184.216.34"]


def post(url="https://club.test/hook?a=1"):
    return public_http.post(url, b"{}", {})


def test_a_name_with_any_local_address_gets_no_connection(pretend, dns):
    receiver = pretend("club.test")
    for address in LOCAL:
        dns["club.test"] = [PUBLIC[0], address]
        with pytest.raises(public_http.NotPublic):
            post()
    assert receiver.connections == []


def test_the_connection_goes_to_the_checked_address_under_the_name_and_past_any_proxy(pretend, dns, monkeypatch):
    receiver = pretend("club.test")
    for variable in ("HTTPS_PROXY", "https_proxy", "ALL_PROXY"):
        monkeypatch.setenv(variable, f"http://127.0.0.1:{receiver.server_port}")
    for address in PUBLIC:
        dns["club.test"] = [address]
        assert post().status == 204
    assert receiver.connections == [(address, 443) for address in PUBLIC]
    assert {(request.path, request.headers["Host"]) for request in receiver.requests} == {("/hook?a=1", "club.test")}


def test_each_delivery_checks_the_name_and_its_certificate_anew(anna, pretend, dns):
    receiver, night = pretend("club.test"), Night(anna, 0)
    dns["other.test"] = dns["club.test"]

    def problem(webhook):
        anna.post(f"webhooks/{webhook['id']}/test/")
        return anna.get(f"webhooks/{webhook['id']}/deliveries/")["results"][0]["problem"]

    own, other, unknown = (night.post("webhooks/", {"url": f"https://{name}.test/"}) for name in ("club", "other", "x"))
    assert [problem(own), problem(other), problem(unknown)] == ["", "certificate", "unreachable"]
    dns["club.test"] = ["10.0.0.1"]
    assert problem(own) == "not_public"
    assert (len(receiver.requests), len(receiver.connections)) == (1, 2)


def test_an_address_that_is_plainly_wrong_is_refused_at_once(anna):
    night = Night(anna, 0)
    for host in ("localhost:8000", "127.0.0.1", "[::1]", "192.168.1.1", "2130706433", "printer.local", "redis"):
        assert night.refused("webhooks/", {"url": f"http://{host}/"}) == (400, "not_public"), host
    malformed = ("club.test", "ftp://club.test/", "https://", "https://a:b@club.test/", "https://a..test/", "http://[")
    for url in (*malformed, "https://club.test:99999/", "https://club.test/a b", "https://discord.com/channels/1/2"):
        assert night.refused("webhooks/", {"url": url}) == (400, "bad_address"), url
    assert night.post("webhooks/", {"url": "https://λέσχη.test/νέα"})["host"].startswith("xn--")


def test_a_redirect_is_not_followed(receiver):
    receiver.replies = [Reply(307, {"Location": receiver.url})]
    assert (post(receiver.url).status, len(receiver.requests)) == (307, 1)


@pytest.mark.parametrize("reply", [Reply(hang=True), Reply(drip=True)])
def test_a_receiver_that_never_finishes_is_cut_off(pretend, monkeypatch, reply):
    monkeypatch.setattr(public_http, "TIMEOUT_SECONDS", 0.3)
    pretend("club.test").usual_reply = reply
    with pytest.raises(TimeoutError):
        post()


def test_a_pause_is_read_from_the_answer_within_reason(receiver):
    def pause(*reply):
        receiver.replies = [Reply(*reply)]
        return post(receiver.url).pause

    assert pause(503, {"Retry-After": 7}) == 7
    assert pause(429, {"Retry-After": 1}, b'{"retry_after": 6.5}') == 6.5
    assert pause(200, {"X-RateLimit-Remaining": 0, "X-RateLimit-Reset-After": 3.5}) == 3.5
    assert pause(200, {"X-RateLimit-Remaining": 1, "X-RateLimit-Reset-After": 3.5}) == 0
    assert pause(429, {"Retry-After": "nan"}, b"[]") == 0
    assert pause(429, {"Retry-After": "1e99"}) == 3600
