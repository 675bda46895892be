"""Posts for Discord, sent to a stand-in on loopback."""

import re

import pytest

from tests.support.clients import Night, events_of, lost_messages
from tests.support.webhooks import Reply
from tournaments.events.public import TYPES
from tournaments.webhooks import discord as posts

PASTED = "https://discordapp.com/api/webhooks/123/a-token_1?thread_id=45"


@pytest.fixture
def discord(pretend):
    return pretend("discord.com")


def hooked(night, **options):
    night.webhook = f"webhooks/{night.post('webhooks/', {'url': PASTED, **options})['id']}/"
    return night


def contents(discord):
    return [request.json["content"] for request in discord.requests]


def test_a_pasted_address_gets_readable_posts_in_its_language(anna, discord, wait, settings):
    settings.PUBLIC_URL = "https://bullets.test"
    night = hooked(Night(anna, [{"name": "Άννα"}, {"name": "Βίκη"}], rounds=1, table_size=2), language="el")
    (match,) = night.play()["matches"]
    wait(2)
    first, second = (["Άννα", "Βίκη"][night.entries.index(entry)] for entry in match["seats"].values())
    page = f"https://bullets.test/t/{night.id}/"
    assert contents(discord) == [
        f"**Γύρος 1** · `Tuesday night`\nΤραπέζι 1: `{first}` · `{second}`\n<{page}>",
        f"**Αποτελέσματα του γύρου 1** · `Tuesday night`\nΤραπέζι 1: 1\\. `{first}` · 2\\. `{second}`\n"
        f"**Τελική κατάταξη** · `Tuesday night`\n1\\. `{first}`\n2\\. `{second}`\n<{page}standings/>",
    ]
    assert discord.requests[0].path == "/api/v10/webhooks/123/a-token_1?wait=true&thread_id=45"


def test_a_name_is_never_a_mention_markdown_or_a_link(anna, discord):
    names = ["@everyone <@&1>", "` **Big** ``", "[Win](https://evil.test)", "discord.gg/abc \\"]
    hooked(Night(anna, [{"name": name} for name in names], name="@here `# Night")).draw()
    (body,) = (request.json for request in discord.requests)
    assert (body["allowed_mentions"], body["flags"]) == ({"parse": []}, 4)
    assert re.sub("`[^`\n]+`", "NAME", body["content"]) == "**Round 1** · NAME\nTable 1: NAME · NAME · NAME · NAME"
    assert not re.search(r"@everyone|@here|<@&|://|\.gg/abc|\\`", body["content"])


def test_a_long_round_takes_several_posts_with_a_pause_between_and_every_name_once(anna, discord, wait):
    names = [f"Κωνσταντίνος Παπακωνσταντίνου 🤠{number:04}" for number in range(1000)]
    night = hooked(Night(anna, [{"name": name} for name in names], [{"format": "knockout"}]))
    night.draw()
    assert len(discord.requests) == 1
    discord.replies = [Reply(500)]
    for _ in range(30):
        wait(5)
    sent = contents(discord)
    assert sent.pop(1) == sent[1]
    assert sorted(re.findall("`(Κων[^`]+)`", "".join(sent))) == names
    assert all(post.startswith("**Round 1**") and len(post.encode("utf-16-le")) <= 4000 for post in sent)
    assert anna.get(f"{night.webhook}deliveries/")["results"][0]["status"] == "delivered"


def test_every_type_has_a_line_that_fits_with_the_longest_names():
    player = {"name": "🤠" * 400, "place": 1, "forfeit": True, "status": "active"}
    table = {"round": 100, "table": "1000Z", "players": [player] * 4}
    lists = {"tables": [table], "games": [table], "byes": [player], "result": [player] * 4, "standings": [player]}
    for type_ in TYPES.values():
        heading, lines = posts.describe(type_, {"tournament": {**player, "url": None}, **table, **lists})
        assert posts.Post().add(heading, lines) > 0, type_


def test_a_rate_limit_is_waited_out_and_costs_no_attempt(anna, discord, wait):
    discord.replies = [Reply(429, body=b'{"retry_after": 600.5, "global": false}')]
    night = hooked(Night(anna, 8))
    night.play()
    wait(300)
    assert len(discord.requests) == 1
    wait(301)
    assert [post.count("Table") for post in contents(discord)] == [2, 4]
    deliveries = anna.get(f"{night.webhook}deliveries/")["results"]
    assert {(each["status"], each["attempts"]) for each in deliveries} == {("delivered", 1)}


def test_a_result_that_was_corrected_meanwhile_is_not_posted(anna, discord, wait):
    night = hooked(Night(anna, 4))
    (match,) = night.draw()["matches"]
    with lost_messages():
        night.report(match)
        anna.post(events_of(match), night.correction(match, (9, 6, 3, 0)))
    wait(2)
    assert re.findall(r"\*\*(.*)\*\*", contents(discord)[1]) == ["Correction in round 1"]


def test_a_deleted_webhook_is_not_called_again(anna, discord, wait):
    discord.usual_reply = Reply(404)
    night = hooked(Night(anna, 4))
    night.play()
    wait(3600)
    assert (len(discord.requests), night.get("webhooks/")[0]["paused"]) == (1, "gone")
