"""Three shops' nights fill a circuit's final, whose rounds reach a webhook and a stream overlay."""

from playwright.sync_api import expect

from tests.browser.test_stream import OBS
from tests.support.circuits import finalists, three_shops
from tests.support.webhooks import Receiver


def names_in(players):
    return [player["name"] for player in players]


def test_three_shops_fill_a_final_that_reaches_a_webhook_and_an_overlay(venue):
    circuit = three_shops(venue.api, lambda name: venue.installation.organiser(venue.web, name))
    circuit.rows()
    final = circuit.fill()
    assert set(finalists(final)) > {"Ada", "Ben", "Eva", "Finn", "Ivo", "Jo"}
    circuit.decline("Ben", by=circuit.shops["Athens"].api)
    assert set(finalists(final)) == {"Ada", "Cleo", "Eva", "Finn", "Gus", "Ivo", "Jo", "Kim"}
    overlay = venue.device(OBS, final.post("stream/", {"table": 1})["url"])
    overlay.clock.install()

    with Receiver() as receiver:
        receiver.subscribe(venue.api, final.path)
        semi_finals = final.draw()["matches"]
        (published,) = receiver.wait_for("round.published")
        seated = [names_in(match["players"]) for match in semi_finals]
        assert [names_in(table["players"]) for table in published["tables"]] == seated
        expect(overlay.locator(".at span")).to_have_text(seated[0])

        for match in semi_finals:
            final.report(match)
        going_on = {name for table in seated for name in table[:2]}
        (last_table,) = receiver.wait_for("round.published", 2)[1]["tables"]
        assert set(names_in(last_table["players"])) == going_on
        overlay.clock.fast_forward(10_000)
        expect(overlay.locator(".at span")).to_have_text(names_in(last_table["players"]))

        final.play(final.round(2))
        champion = last_table["players"][0]["name"]
        (finished,) = receiver.wait_for("tournament.finished")
        assert finished["standings"][0]["name"] == champion
        assert len(receiver.wait_for("result.recorded", 3)) == 3
        expect(overlay.locator(".winner")).to_contain_text([champion])
        expect(overlay.locator("#leaders li").first).to_contain_text(champion)
        venue.look(overlay, "overlay-circuit-final")
