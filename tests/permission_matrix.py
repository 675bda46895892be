"""Which roles may use each address. `tests/test_permissions.py` tries every role against every one."""

SEATED = {"player"}
PLAYERS = {"player", "another table's player"}
FOUNDER = {"organiser"}
OWNER = {*FOUNDER, "co-organiser"}
HEADS = {*OWNER, "head referee"}
STAFF = {*HEADS, "referee"}
ADMINISTRATOR = {"administrator"}  # They organise nothing here, so elsewhere they may do what any other organiser may.
ACCOUNTS = {*OWNER, "other organiser", *ADMINISTRATOR}
ANYBODY = {"public", "revoked referee", "other referee", "suspended organiser", *ACCOUNTS, *STAFF, *PLAYERS}

T, R, E = "tournaments/<tournament>/", "tournaments/<tournament>/rounds/<round>/", "entries/<entry>/"
RULINGS = ("drop", "rejoin", "sit-out", "sit-in", "bye", "no-bye", "replace", "new-link")
G = "games/<game>/"
AT_THE_TABLES = {
    **{f"POST {G}{end}/": SEATED for end in ("confirm", "dispute", "call")},
    "POST calls/<call>/answer/": STAFF,
    "POST referees/<referee>/assign/": OWNER,
}
API = {
    **AT_THE_TABLES,
    **{f"POST {G}report/": SEATED, f"GET {G}report/": SEATED | STAFF, f"POST {G}versions/": STAFF},
    **{f"GET {T}versions/": HEADS, f"GET {T}calls/": STAFF},
    **dict.fromkeys([f"GET {T}{end}" for end in ("", "entries/", "rounds/", "standings/", "teams/")], ANYBODY),
    **dict.fromkeys([f"GET {R}", "GET games/<game>/", "GET games/<game>/events/"], ANYBODY),
    **dict.fromkeys(["GET tournaments/", "GET schema/", "GET docs/", "POST referees/"], ANYBODY),
    **dict.fromkeys(["GET presets/", f"GET {T}stages/<stage>/"], ANYBODY),
    f"DELETE {T}stages/<stage>/": OWNER,
    "POST games/<game>/events/": STAFF,
    **dict.fromkeys(["POST tournaments/", "POST demo/", "GET players/"], ACCOUNTS),
    **dict.fromkeys([f"GET {T}audit/", f"GET {T}referee-links/", "POST referee-links/<link>/revoke/"], OWNER),
    **dict.fromkeys([f"PATCH {T}", f"PATCH {T}stages/<stage>/", f"PATCH {E}"], OWNER),
    **dict.fromkeys([f"DELETE {T}", f"DELETE {R}", f"DELETE {E}"], OWNER),
    **{f"POST {T}{end}/": OWNER for end in ("entries", "rounds", "schedule", "referee-links", "stages")},
    **{f"POST {R}{end}/": OWNER for end in ("publish", "redraw", "withdraw", "swap", "seat", "unseat", "clock")},
    **{f"POST {E}{end}/": OWNER for end in RULINGS},
}
L, S, W = "leagues/<league>/", "seasons/<season>/", "players/<player>/"
ON_PAGES_AND_API = {
    **{f"POST {E}{end}/": STAFF for end in ("check-in", "check-out")},
    **{f"POST {end}/": OWNER for end in (f"{W}merge", f"{W}release", f"{W}erase")},
    f"POST {G}log/": STAFF,
    f"POST {G}online/": OWNER,
    "GET tables/<game>/": ANYBODY,
    "POST invitations/<invitation>/revoke/": FOUNDER,
    f"POST {L}dismiss/": FOUNDER,
}
API |= {
    **ON_PAGES_AND_API,
    **{f"GET {T}{end}": ANYBODY for end in ("entries.<kind>", "results.<kind>", "standings.<kind>", "export.json")},
    **{f"GET {L}{end}": ANYBODY for end in ("", "tournaments/", "ratings/", "ratings.<kind>")},
    f"GET {T}teams.<kind>": ANYBODY,
    **{f"GET {S}{end}": ANYBODY for end in ("", "standings/", "standings.<kind>")},
    **dict.fromkeys(["POST tables/", "GET leagues/", f"GET {W}", f"POST {T}sign-up/", "POST check-ins/"], ANYBODY),
    **dict.fromkeys(["POST leagues/", "POST imports/", "POST acceptances/", "POST claims/"], ACCOUNTS),
    **{f"POST {T}withdraw/": PLAYERS, f"GET {T}check-in-code/": STAFF, f"POST {T}roster/": OWNER},
    **{f"GET {end}/": OWNER for end in (f"{L}players", f"{L}organisers", f"{W}data", f"{W}claim-link")},
    **{f"POST {end}/": OWNER for end in (f"{L}players", f"{L}seasons", f"{S}tournaments", f"{S}final", f"{S}adopt")},
    **dict.fromkeys([f"PATCH {L}", f"PATCH {S}", f"PATCH {S}template/", f"PATCH {W}", f"DELETE {S}"], OWNER),
    **dict.fromkeys([f"DELETE {L}", f"GET {L}invitations/", f"POST {L}invitations/"], FOUNDER),
}
P, D = "t/<tournament>/", "t/<tournament>/desk/"
PAGES = {
    **AT_THE_TABLES,
    **dict.fromkeys(["GET turns.js", "GET service-worker.js", f"GET {G}log.jsonl"], ANYBODY),
    **{f"GET {P}{end}": ANYBODY for end in ("live/", "screen/", "referee/app.webmanifest")},
    **{f"GET {P}me/": PLAYERS, f"GET {D}print/<sheet>/": OWNER, f"POST {D}announce/": OWNER, f"POST {D}queue/": OWNER},
    **dict.fromkeys(
        ["GET ", "GET rules/", "GET sign-in/", "GET words.<code>.js", f"GET {E}", "GET games/<game>/"], ANYBODY
    ),
    **{
        f"GET {P}{end}": ANYBODY
        for end in ("", "rounds/<round>/", "standings/", "standings/<stage>/", "stages/<stage>/", "about/")
    },
    **dict.fromkeys([f"GET {P}referee/", f"GET {P}referee/<round>/"], STAFF),
    **dict.fromkeys(["GET new/", "POST new/", "POST demo/"], ACCOUNTS),
    **{f"GET {D}{end}": OWNER for end in ("", "rounds/<round>/", "share/", "history/")},
    **{
        f"{method} {D}{end}/": OWNER
        for method in ("GET", "POST")
        for end in ("players", "settings", "delete", "stages", "seeds")
    },
    **{
        f"POST {D}{end}/": OWNER
        for end in ("draw", "schedule", "stages/<stage>/rounds", "stages/<stage>/remove", "stages/new", "share/new")
    },
    **{
        f"POST {D}rounds/<round>/{end}/": OWNER
        for end in ("publish", "redraw", "discard", "withdraw", "clock", "swap", "seat", "unseat")
    },
    **{f"POST {E}{end}/": OWNER for end in ("edit", "remove", *RULINGS)},
    **dict.fromkeys([f"GET {E}edit/", "POST referee-links/<link>/revoke/"], OWNER),
}
FORMS = {
    **dict.fromkeys([f"{P}sign-up/", "password/", "play/"], ANYBODY),
    **dict.fromkeys(["account/", "import/", "leagues/new/"], ACCOUNTS),
    **dict.fromkeys([f"{D}players/import/", f"{L}players/import/", f"{L}seasons/new/", f"{L}settings/"], OWNER),
    **{f"{S}{end}/": OWNER for end in ("settings", "new", "adopt", "final", "delete")},
    **{f"{W}{end}/": OWNER for end in ("edit", "merge", "erase")},
    f"{L}delete/": FOUNDER,
}
PAGES |= {
    **ON_PAGES_AND_API,
    **{f"{method} {route}": allowed for route, allowed in FORMS.items() for method in ("GET", "POST")},
    **{f"GET {end}": ANYBODY for end in (L, f"{L}ratings/", f"{L}players/", S, f"{S}embed/", W, "language/<code>/")},
    **{f"GET {P}embed/{end}/": ANYBODY for end in ("standings", "stages/<stage>")},
    **{f"GET {P}{end}/": ANYBODY for end in ("teams", "embed/teams")},
    **{f"POST {D}{end}/": OWNER for end in ("players/regulars", "players/import/confirm", "switch")},
    **{f"POST {L}players/import/confirm/": OWNER, f"POST {L}invite/": FOUNDER},
    **{f"POST {P}withdraw/": PLAYERS, f"GET {D}check-in/": STAFF},
    **{f"POST {G}accept-report/": STAFF, f"POST {G}no-show/": STAFF, f"POST {E}show/": SEATED},
    **{f"POST {end}/": OWNER for end in (f"{E}same-person", f"{E}namesake", f"{L}keep-referees")},
    **{"POST referees/<referee>/revoke/": OWNER, f"POST {E}let-in/": STAFF},
}
PAGES |= {
    **{f"{method} account/{end}/": ACCOUNTS for method in ("GET", "POST") for end in ("tokens", "close")},
    **{"POST account/tokens/revoke/": ACCOUNTS, f"GET {L}history/": OWNER},
}
API[f"GET {L}audit/"] = OWNER
FEES_AND_REGULARS = {
    **{f"POST {E}{end}/": STAFF for end in ("paid", "unpaid")},
    **{f"POST referees/<referee>/{end}/": OWNER for end in ("regular", "not-regular")},
    **{f"POST {E}leave/": SEATED, f"POST {L}new-code/": OWNER},
}
API |= {
    **FEES_AND_REGULARS,
    f"POST {T}divide-tables/": OWNER,
    f"POST {T}use-as-template/": OWNER,
    f"GET {L}code/": OWNER,
}
PAGES |= {
    **FEES_AND_REGULARS,
    **{f"POST {D}{end}/": OWNER for end in ("logo", "divide-tables", "move")},
    **{f"POST {L}{end}/": OWNER for end in ("logo", "code", "remove-demo")},
    **{f"GET {L}poster/": OWNER, f"GET {S}dates/": OWNER, "GET push/worker.js": ANYBODY},
    **dict.fromkeys([f"POST {P}me/subscribe/", f"POST {P}me/unsubscribe/", f"GET {P}me/app.webmanifest"], PLAYERS),
}
PAGES |= dict.fromkeys([f"GET {D}short-names/", f"POST {D}short-names/confirm/", f"POST {D}show-surnames/"], OWNER)
API |= dict.fromkeys([f"GET {T}short-names/", f"POST {T}short-names/", f"POST {T}show-surnames/"], OWNER)
OWN_QUEUE = {f"POST {E}{end}/": SEATED | STAFF for end in ("queue", "leave-queue")}
API |= {**OWN_QUEUE, f"GET {T}queue/": ANYBODY, f"POST {R}close-queue/": OWNER}
API |= dict.fromkeys([f"POST {T}matches/", f"POST {G}no-show/", f"POST {G}cancel/"], STAFF)
PAGES |= {**OWN_QUEUE, f"POST {D}rounds/<round>/close-queue/": OWNER, f"GET {P}referee/queue/": STAFF}
PAGES |= dict.fromkeys([f"GET {P}referee/new-game/", f"POST {P}referee/new-game/", f"POST {G}cancel/"], STAFF)
# Head referees, warnings and calls that are passed up. The `World`'s warning is the organiser's.
JUDGES = {
    **{f"POST referees/<referee>/{end}/": OWNER for end in ("head", "not-head")},
    **{f"POST versions/<version>/{end}/": HEADS for end in ("use", "set-aside")},
    **{f"POST {E}{end}/": HEADS for end in ("adjust", "disqualify", "reinstate")},
    **{f"POST {E}warnings/": STAFF, "POST warnings/<warning>/withdraw/": HEADS, "POST calls/<call>/pass-up/": STAFF},
}
API |= {**JUDGES, f"GET {T}warnings/": STAFF, f"GET {E}warnings/": SEATED | STAFF}
PAGES |= {**JUDGES, f"GET {P}referee/players/": STAFF, f"GET {E}rulings/": STAFF}
# Webhooks
H = "webhooks/<webhook>/"
WEBHOOKS = dict.fromkeys([f"GET {L}webhooks/", f"POST {L}webhooks/"], OWNER)
WEBHOOKS |= dict.fromkeys([f"POST {H}test/", "POST deliveries/<delivery>/resend/"], OWNER)
API |= WEBHOOKS | dict.fromkeys([f"GET {T}webhooks/", f"POST {T}webhooks/"], OWNER)
API |= dict.fromkeys([f"DELETE {H}", f"GET {H}deliveries/"], OWNER)
PAGES |= WEBHOOKS | dict.fromkeys([f"GET {D}webhooks/", f"POST {D}webhooks/", f"GET {H}", f"POST {H}remove/"], OWNER)
# The stream. The overlay itself is opened by a key.
API |= dict.fromkeys([f"{method} {T}stream/" for method in ("GET", "POST", "DELETE")], OWNER)
API[f"POST {T}stream/new-key/"] = OWNER
PAGES |= {f"GET {D}stream/": OWNER, **{f"POST {D}stream/{end}/": OWNER for end in ("feature", "new-key", "stop")}}
# Circuits. The world's league is a member of a circuit that has the same organisers.
C = "circuits/<circuit>/"
CIRCUIT_BUTTONS = ("revoke-invitation", "remove-member", "member-places", "night-weight", "unlink", "final")
CIRCUITS = {
    **{f"POST {C}{end}/": OWNER for end in (*CIRCUIT_BUTTONS, "decline", "undo-decline")},
    **{f"GET {C}": ANYBODY, f"GET {C}nights/": ANYBODY, f"GET {C}links/": OWNER},
    **{f"POST {L}leave-circuit/": OWNER, "GET account/results/": ACCOUNTS},
}
API |= {**CIRCUITS, "POST circuits/": ACCOUNTS, f"GET {C}standings/": ANYBODY}
API |= dict.fromkeys([f"PATCH {C}", f"GET {C}suggestions/", f"POST {C}links/"], OWNER)
API |= {f"{method} {end}/": OWNER for method in ("GET", "POST") for end in (f"{C}invitations", f"{L}circuits")}
PAGES |= {**CIRCUITS, f"GET {C}final/": ANYBODY, "GET circuits/new/": ACCOUNTS, "POST circuits/new/": ACCOUNTS}
PAGES |= dict.fromkeys([f"GET {C}leagues/", f"GET {C}rules/", f"POST {C}rules/", f"POST {C}invite/"], OWNER)
PAGES[f"POST {C}link/"] = OWNER
# What is under /administration/, each with the fields that make its form valid. "<name>" stands for a `World`'s id.
# For example: `"POST events/take-down/": {"event": "<league>"},`
ADMINISTRATION = {
    # Phones
    "GET phones/": {},
    "POST phones/": {"url": "https://bullets.test", "port": 8000},
    **{f"POST phones/{end}/": {} for end in ("let-in", "shut-out", "accept-address", "remove-public-address")},
    # Backups
    **{f"GET backups/{end}": {} for end in ("", "download/", "restore/")},
    "POST backups/download/": {},
    # Mail
    **{call: {} for call in ("GET mail/", "POST mail/off/")},
    "POST mail/": {"sender": "club@example.org", "host": "127.0.0.1", "port": 587, "encryption": "tls"},
    "POST mail/test/": {"to": "alma@example.org"},
    # Organisers, events and status
    **{f"GET {page}": {} for page in ("", "organisers/", "events/", "status/")},
    **{f"POST organisers/{end}": {"organiser": "<organiser>"} for end in ("", "appoint/", "demote/", "own-events/")},
    **{f"POST organisers/{end}/": {"organiser": "<organiser>"} for end in ("suspend", "lift-suspension")},
    **{f"POST organisers/{end}/": {"invitation": "none"} for end in ("invite", "uninvite", "co-organisers")},
    **{f"POST events/{end}/": {"event": "<league>"} for end in ("take-down", "lift-takedown")},
    "POST events/hand-over/": {"event": "<league>", "organiser": "<organiser>"},
}
PAGES |= {call.replace(" ", " administration/"): ADMINISTRATOR for call in ADMINISTRATION}
OPENED_BY_A_KEY_OR_HARMLESS = {
    *("tonight/", "logos/<logo>.webp", "logos/<logo>-small.webp"),
    "setup/",
    "join/",
    "overlay/",
    "me/",
    "sign-out/",
    "invitation/",
    "organiser-invitation/",
    "circuit-invitation/",
    "claim/",
    "check-in/",
    "calendar.ics",
    *("health/", "ready/"),
    "administration/backups/progress/",
}


# Roles mean nothing at a friendly table; tests/tournaments/online/test_online.py has who may do what there.
FRIENDLY = {f"{root}tables/<game>/{end}/" for root in ("", "api/v1/") for end in ("seats", "bots", "rematch")}
