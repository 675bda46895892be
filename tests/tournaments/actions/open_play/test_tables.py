"""Tables of open play that were changed, added by mistake or opened again."""

from django.core.management import call_command

from tests.support.clients import command, events_of, result, signed_in, text_of
from tests.support.open_play import OpenEvening
from tournaments.models import ConflictingSubmission

FINAL = [{"format": "knockout", "players": 2}]


def desk(evening):
    return text_of(signed_in("anna").get(f"/t/{evening.id}/desk/"))


def send_after_a_no_show(evening):
    """Replace a player at the only table, and then send the result of the table as it was."""
    (match,) = evening.queue()["matches"]
    evening.api.post(f"games/{match['games'][0]}/no-show/", {"entry": match["seats"]["N"]})
    assert evening.api.refused(events_of(match), command(result(match))) == (409, "game_void")
    return match


def use(version):
    return text_of(signed_in("anna").post(f"/versions/{version.pk}/use/", follow=True))


def played(evening):
    return {entry: row["played"] for entry, row in evening.standings().items() if row["played"]}


def take_back(evening, match):
    evening.api.post(events_of(match), command({"type": "retract", "to": 1}, after=2, reason="Wrong table"))


def begin(evening, match):
    recount = {"type": "recount", "cards_left": dict.fromkeys(match["seats"], 5), "next": "N"}
    evening.api.post(events_of(match), command(recount))


def test_a_late_result_counts_as_a_game_of_its_own_and_moves_nobody(anna):
    evening = OpenEvening(anna, 5, max_tables=1).open()
    match = send_after_a_no_show(evening)
    in_play = evening.queue()["matches"]
    assert "Use this version" in desk(evening)
    use(ConflictingSubmission.objects.get())
    assert played(evening) == dict.fromkeys(match["seats"].values(), 1)
    assert (next(iter(evening.standings())), evening.queue()["matches"]) == (match["seats"]["N"], in_play)
    call_command("verify")


def test_two_versions_of_a_late_result_count_as_one_game(anna):
    evening = OpenEvening(anna, 5, max_tables=1).open()
    match = send_after_a_no_show(evening)
    anna.post(f"games/{match['games'][0]}/versions/", command(result(match, (9, 6, 3, 0))))
    first, second = ConflictingSubmission.objects.order_by("at")
    use(first)
    use(second)
    assert played(evening) == dict.fromkeys(match["seats"].values(), 1)
    assert next(iter(evening.standings())) == match["seats"]["W"]


def test_a_late_result_counts_after_its_table_has_gone_and_the_queue_has_closed(anna):
    evening = OpenEvening(anna, 2, rules={"table_size": 2}).open()
    send_after_a_no_show(evening)
    evening.post("rounds/1/close-queue/")
    use(ConflictingSubmission.objects.get())
    assert (played(evening), evening.get()["status"]) == (dict.fromkeys(evening.entries, 1), "finished")


def test_a_late_result_cannot_count_once_the_final_has_begun(anna):
    evening = OpenEvening(anna, 2, then=FINAL, rules={"table_size": 2}).open()
    send_after_a_no_show(evening)
    evening.post("rounds/1/close-queue/")
    evening.draw()
    assert "Use this version" not in desk(evening)
    use(ConflictingSubmission.objects.get())
    assert (evening.round(1)["matches"], ConflictingSubmission.objects.get().status) == ([], "open")


def test_adding_a_game_among_those_who_are_called_to_a_table_gives_that_table(anna):
    evening = OpenEvening(anna, 4).open()
    (match,) = evening.queue()["matches"]
    assert evening.post("matches/", {"entries": evening.entries}) == match
    assert evening.queue()["matches"] == [match]


def test_cancelling_a_game_puts_its_players_at_the_front_of_the_queue_and_may_come_twice(anna):
    evening = OpenEvening(anna, 8, max_tables=1).open()
    before = evening.queue()
    match = evening.post("matches/", {"entries": before["waiting"][2:]})
    for _ in range(2):
        evening.referee().post(f"games/{match['games'][0]}/cancel/")
    after = evening.queue()
    assert (set(after["waiting"][:2]), after["matches"]) == (set(before["waiting"][2:]), before["matches"])
    assert [line["action"] for line in evening.trail()].count("game_cancelled") == 1
    assert evening.post("matches/", {"entries": before["waiting"][:2]})["table"] > match["table"]
    call_command("verify")


def test_a_game_with_a_result_cannot_be_cancelled(anna):
    evening = OpenEvening(anna, 4).open()
    (match,) = evening.queue()["matches"]
    evening.report(match)
    assert anna.refused(f"games/{match['games'][0]}/cancel/") == (409, "game_finished")


def test_taking_a_result_back_returns_the_next_table_to_the_queue(anna):
    evening = OpenEvening(anna, 9, max_tables=1).open()
    (first,) = evening.queue()["matches"]
    evening.report(first)
    called = evening.tables()[1]
    take_back(evening, first)
    assert [match["games"] for match in evening.queue()["matches"]] == [first["games"]]
    assert set(evening.queue()["waiting"][:4]) == called


def test_a_game_that_is_opened_again_moves_if_the_next_one_at_its_table_has_begun(anna):
    evening = OpenEvening(anna, 8, max_tables=1).open()
    (first,) = evening.queue()["matches"]
    evening.report(first)
    (second,) = evening.queue()["matches"]
    begin(evening, second)
    take_back(evening, first)
    assert evening.tables() == {1: set(second["seats"].values()), 2: set(first["seats"].values())}
    call_command("verify")


def test_the_desk_replaces_a_seated_player_who_has_dropped(anna):
    evening = OpenEvening(anna, 5, max_tables=1).open()
    (match,) = evening.queue()["matches"]
    anna.post(f"entries/{match['seats']['N']}/drop/")
    page = desk(evening)
    assert "Shrink the table" not in page
    assert f'formaction="/games/{match["games"][0]}/no-show/">Replace them from the queue' in page


def test_the_desk_marks_a_qualifier_on_a_break_and_can_leave_them_out(anna):
    evening = OpenEvening(anna, 3, then=FINAL).open()
    best = evening.entries[0]
    anna.post(f"entries/{best}/leave-queue/")
    evening.add_game(*evening.entries)
    evening.post("rounds/1/close-queue/")
    page = desk(evening)
    assert "Player 1 is on a break, and may have gone home." in page
    assert f"/entries/{best}/drop/" in page
    assert "round 2" not in page
    signed_in("anna").post(f"/entries/{best}/drop/")
    assert set(evening.draw()["matches"][0]["seats"].values()) == set(evening.entries[1:])


def test_the_desk_says_why_a_free_table_waits(anna):
    assert "A free table waits for more players" in desk(OpenEvening(anna, 3).open())
    assert "A free table" not in desk(OpenEvening(anna, 7, max_tables=1).open())


def test_open_play_does_not_speak_of_rounds(anna):
    evening = OpenEvening(anna, 4, then=[{"format": "swiss", "rounds": 2}]).open()
    assert "Take this round back" not in desk(evening)
    send_after_a_no_show(evening)
    assert "Round 1" not in desk(evening)
    players = text_of(signed_in("anna").get(f"/t/{evening.id}/desk/players/"))
    assert "Sit out" not in players
    assert "Sitting out" not in players


def test_an_export_keeps_the_order_of_the_queue(anna):
    evening = OpenEvening(anna, 8, max_tables=1).open()
    front = evening.queue()["waiting"][0]
    anna.post(f"entries/{front}/leave-queue/")
    anna.post(f"entries/{front}/queue/")
    copy = OpenEvening.existing(anna, anna.post("imports/", evening.get("export.json"))["id"])

    def names(night):
        name_of = {entry["id"]: entry["name"] for entry in night.get("entries/")}
        return [name_of[entry] for entry in night.queue()["waiting"]]

    assert names(copy) == names(evening)


def test_club_mates_play_each_other_rather_than_wait_for_ever(anna):
    evening = OpenEvening(anna, [{"name": name, "club": "Owls"} for name in "ABCD"], clubs_apart=True).open()
    assert evening.tables() == {}
    evening.wait(seconds=121)
    assert evening.tables() == {1: set(evening.entries)}
