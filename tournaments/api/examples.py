"""The reference's examples, by operation id. Together they run a tournament of two players, from top to bottom."""

from typing import Any

GAME, ADA, BEN = "g5t9w4hn2c", "e7b2r6yk4p", "e9m3x5dq8w"

REQUESTS: dict[str, Any] = {
    "tournaments_create": {"name": "Tuesday night", "stages": [{"format": "swiss", "rounds": 1, "table_size": 2}]},
    "tournaments_partial_update": {"announcement": "We start at seven.", "sign_up_open": True},
    "tournaments_entries_create": [{"name": "Ada", "club": "Saloon"}],
    "tournaments_sign_up_create": {"name": "Ben"},
    "tournaments_rounds_create": {"number": 1},
    "tournaments_rounds_clock_create": {"operation": "start", "minutes": 20},
    "games_events_create": {
        "id": "0b9f6c1e-5d0a-4c57-9a43-7e2f8d1b6a30",
        "after": 1,
        "events": [{"type": "result", "reason": "reported", "cards_left": {"N": 0, "S": 5}}],
    },
    "leagues_create": {"name": "Saloon League", "time_zone": "Europe/Athens"},
    "leagues_seasons_create": {"name": "Autumn"},
}


def _player(seat: str, entry: str, name: str, place: int, points: int, cards: int) -> dict[str, Any]:
    result = {"place": place, "points": points, "forfeit": False, "cards_left": [cards]}
    return {"seat": seat, "entry": entry, "name": name, "label": name, "result": result}


RESPONSES: dict[str, Any] = {
    "tournaments_rounds_create": {"number": 1, "stage": 1, "status": "queued"},
    "tournaments_rounds_list": [{"number": 1, "stage": 1, "status": "finished"}],
    "tournaments_rounds_retrieve": {
        "number": 1,
        "stage": 1,
        "status": "finished",
        "byes": [],
        "bye_players": [],
        "clock": None,
        "matches": [
            {
                "id": "m4c8z2fj6s",
                "table": 1,
                "at_table": 1,
                "wave": 1,
                "seats": {"N": ADA, "S": BEN},
                "players": [_player("N", ADA, "Ada", 1, 3, 0), _player("S", BEN, "Ben", 2, 0, 5)],
                "first": "N",
                "games": [GAME],
                "finished": True,
                "online": False,
                "overtime": False,
            }
        ],
    },
    "tournaments_standings_retrieve": {
        "current": True,
        "champion": ADA,
        "rows": [
            {
                "rank": 1,
                "place": 1,
                "entry": ADA,
                "name": "Ada",
                "label": "Ada",
                "club": "Saloon",
                "category": "",
                "status": "active",
                "stage": 1,
                "points": 3,
                "played": 1,
                "average": 3,
                "tiebreaks": {"wins": 1, "opponents": 0, "cards_left": 0},
                "behind_on": None,
                "skipped": [],
                "can_win": True,
                "group": None,
            }
        ],
    },
}
