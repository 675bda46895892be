"""What a client is told about an online table. It excludes the piles, and any grab until its verdict."""

from dataclasses import asdict

from gameplay.rules.cards import stand_in_deck
from gameplay.rules.codec import Json
from gameplay.rules.online.deal import Deal, Phase


def public_view(deal: Deal) -> Json:
    card = None
    if deal.card is not None:
        face = asdict(stand_in_deck(len(deal.seats))[deal.card])
        card = {"type": "reveal", "seq": deal.card_seq, "seat": deal.revealer, "card": face}
    return {
        "phase": deal.phase,
        # While a card is open, its deadline would tell whether, and how soon, a bot will grab.
        "lasts_until": deal.due if deal.phase in (Phase.STARTING, Phase.TURN, Phase.CHOICE) else None,
        "card": card,
        "chooser": deal.revealer if deal.phase == Phase.CHOICE else None,
        "verdict": deal.verdict,
        "seats": {
            seat: {"name": each.name, "bot": each.bot, "taken": bool(each.bot or each.here_at), "away": each.away}
            for seat, each in deal.seats.items()
        },
    }
