"""API tokens from the Account page: shown once, revocable, and read-only if they say so."""

import re
from datetime import timedelta
from unittest.mock import patch

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from frontend.personal import sockets
from tests.permission_matrix import API, FRIENDLY, OWNER
from tests.support.clients import Caller, Night, lost_messages, signed_in, text_of
from tests.support.world import world_for
from tournaments.accounts.links import claim_key
from tournaments.accounts.organisers import find_or_create
from tournaments.accounts.tokens import issue_token
from tournaments.actions import tokens
from tournaments.api.consumers import TournamentConsumer
from tournaments.api.table_consumer import TableConsumer
from tournaments.models import (
    Entry,
    IdempotencyRecord,
    Invitation,
    League,
    Player,
    RefereeLink,
    Token,
    Tournament,
    User,
)
from tournaments.online.actions import moves

PAGE = "/account/tokens/"


def make(browser, name="Website", access="read", **more):
    page = text_of(browser.post(PAGE, {"name": name, "access": access, **more}))
    return Caller.in_process(re.search(r'id="secret">(\w+)', page)[1])


def test_a_token_works_until_it_is_revoked_and_only_its_owner_can_revoke_it(anna, desk):
    program = make(desk, access="full")
    revocation = {"digest": Token.objects.get(name="Website").pk}
    signed_in("bob").post(f"{PAGE}revoke/", revocation)
    assert program.post("leagues/", {"name": "Saloon"})["name"] == "Saloon"
    desk.post(f"{PAGE}revoke/", revocation)
    assert program.refused("leagues/", method="GET")[0] == 401
    assert anna.get("leagues/")["results"]


def test_a_form_that_is_sent_twice_makes_one_token_whose_secret_is_shown_once_and_stored_nowhere(desk):
    secret = make(desk, once="1").token
    again = text_of(desk.post(PAGE, {"name": "Website", "access": "read", "once": "1"}, follow=True))
    assert "shown only once" in again
    assert Token.objects.filter(name="Website").count() == 1
    stored = [*IdempotencyRecord.objects.values(), *Token.objects.values(), dict(desk.session), desk.cookies]
    assert secret not in again + str(stored)


def test_a_token_from_the_command_is_listed_with_full_access(desk):
    Token.objects.update(created_at=None)
    assert re.search(r"From the command line.*Full access", text_of(desk.get(PAGE)), re.DOTALL)


def test_an_account_has_a_limited_number_of_tokens(desk, monkeypatch):
    monkeypatch.setattr(tokens, "MAX_TOKENS", 1)
    assert "at most 1 tokens" in text_of(desk.post(PAGE, {"name": "More", "access": "read"}))
    assert Token.objects.count() == 1


def test_a_players_account_page_does_not_mention_tokens(desk):
    player = signed_in("ada")
    User.objects.filter(username="ada").update(is_organiser=False)
    assert [PAGE in text_of(each.get("/account/")) for each in (desk, player)] == [True, False]


def test_the_worker_notes_a_tokens_use_once_in_a_while_and_no_request_writes(desk):
    program, now = make(desk), timezone.now()
    with lost_messages(), CaptureQueriesContext(connection) as queries:
        program.get("leagues/")
    assert not [query for query in queries if query["sql"].startswith("UPDATE")]
    noted = []
    for minutes in (10, 10, 20):
        with patch("django.utils.timezone.now", return_value=now + timedelta(minutes=minutes)):
            program.get("leagues/")
        noted.append(Token.objects.get(name="Website").used_at)
        last_page = text_of(desk.get(PAGE))
        Token.objects.update(used_at=None)
    assert noted == [now + timedelta(minutes=10), None, now + timedelta(minutes=20)]
    assert "Last used on" in last_page


def test_a_read_only_token_reads_all_that_its_owner_can_except_keys_and_changes_nothing(db):
    world = world_for("organiser", "private")
    world.api = make(world.browser)
    keys = [
        *(key for model in (Entry, RefereeLink, Invitation) for key in model.objects.values_list("key", flat=True)),
        *Tournament.objects.values_list("check_in_key", flat=True),
        *League.objects.values_list("code_key", flat=True),
        *(claim_key(player).split(":")[0] for player in Player.objects.all()),
    ]
    friendly = {f"POST {route.removeprefix('api/v1/')}": OWNER for route in FRIENDLY if route.startswith("api")}
    closed = set()
    for call in [call for call, allowed in (API | friendly).items() if "organiser" in allowed or "GET" not in call]:
        response = world.by_token(call)
        assert not [key for key in keys if key.encode() in response.content], call
        if response.status_code != 200 or not call.startswith("GET"):
            assert (response.status_code, response.json()["code"]) == (403, "read_only_token"), call
            closed.add(call)
    closed_reads = {call.split("/")[-2] for call in closed if call.startswith("GET")}
    assert closed_reads == {"referee-links", "check-in-code", "invitations", "code", "claim-link", "stream"}


def test_a_read_only_token_makes_no_move_and_gets_no_personal_page_over_a_socket(anna):
    night, user = Night(anna, 2), find_or_create("anna")
    Player.objects.filter(entries=night.entries[0]).update(account=user)

    def abilities(read_only):
        header = b"authorization", f"Token {issue_token(user, read_only=read_only)}".encode()
        table, personal = TableConsumer(), sockets.PersonalPageConsumer()
        table.scope = personal.scope = {
            "headers": [header],
            "query_string": b"",
            "url_route": {"kwargs": {"id": night.id}},
        }
        with patch.object(moves, "play") as play:
            table.play(moves.Move("here", 0))
        return play.called, personal._identify(0) is not None

    assert (abilities(read_only=False), abilities(read_only=True)) == ((True, True), (False, False))


def test_revoking_a_token_reaches_the_sockets_that_it_has_open(anna, desk):
    night, table = Night(anna, 2, visibility="private"), TableConsumer()
    header = b"authorization", f"Token {make(desk, access='full').token}".encode()
    table.scope = {"headers": [header], "url_route": {"kwargs": {"id": night.id}}}
    guard = TournamentConsumer.read(night.id, 0).guard
    with patch.object(moves, "play") as play:
        table.play(moves.Move("here", 0))
        desk.post(f"{PAGE}revoke/", {"digest": Token.objects.get(name="Website").pk})
        table.play(moves.Move("here", 0))
    assert play.call_count == 1
    assert TournamentConsumer.read(night.id, 0).guard > guard
