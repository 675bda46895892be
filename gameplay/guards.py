"""Database triggers that keep the log append-only. Events can go only once their game is gone.

SQLite drops a table's triggers when a migration rebuilds it, and cannot rebuild a table that a trigger
names: a migration that alters either table must run `remove` first and `install` afterwards.
"""

from django.db.backends.base.base import BaseDatabaseWrapper

EVENTS = "gameplay_loggedevent"
REFUSE = "BEGIN SELECT RAISE(ABORT, 'the game log is append-only'); END"
FUNCTION = """
CREATE OR REPLACE FUNCTION gameplay_guard_log() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF TG_OP = 'UPDATE'
        OR (TG_OP = 'DELETE' AND EXISTS (SELECT FROM gameplay_game WHERE id = OLD.game_id))
        OR (TG_OP = 'TRUNCATE' AND EXISTS (SELECT FROM gameplay_game))
    THEN
        RAISE integrity_constraint_violation USING MESSAGE = 'the game log is append-only';
    END IF;
    RETURN OLD;
END $$
"""
TRIGGERS = {
    "sqlite": {
        "log_no_update": f"BEFORE UPDATE ON {EVENTS} {REFUSE}",
        "log_no_delete": f"BEFORE DELETE ON {EVENTS} "
        f"WHEN EXISTS (SELECT 1 FROM gameplay_game WHERE id = OLD.game_id) {REFUSE}",
        # INSERT OR REPLACE deletes without firing delete triggers.
        "log_no_replace": f"BEFORE INSERT ON {EVENTS} WHEN EXISTS (SELECT 1 FROM {EVENTS} WHERE id = NEW.id "
        f"OR (game_id = NEW.game_id AND seq = NEW.seq) "
        f"OR (game_id = NEW.game_id AND command = NEW.command)) {REFUSE}",
    },
    "postgresql": {
        "log_no_update": f"BEFORE UPDATE ON {EVENTS} FOR EACH ROW EXECUTE FUNCTION gameplay_guard_log()",
        "log_no_delete": f"BEFORE DELETE ON {EVENTS} FOR EACH ROW EXECUTE FUNCTION gameplay_guard_log()",
        "log_no_truncate": f"AFTER TRUNCATE ON {EVENTS} EXECUTE FUNCTION gameplay_guard_log()",
    },
}
INSTALLED = {
    "sqlite": "SELECT name FROM sqlite_master WHERE type = 'trigger'",
    "postgresql": f"SELECT tgname FROM pg_trigger WHERE tgrelid = '{EVENTS}'::regclass AND tgenabled <> 'D'",
}


def missing(connection: BaseDatabaseWrapper) -> list[str]:
    with connection.cursor() as cursor:
        cursor.execute(INSTALLED[connection.vendor])
        return sorted(TRIGGERS[connection.vendor].keys() - {name for (name,) in cursor.fetchall()})


def install(connection: BaseDatabaseWrapper) -> None:
    remove(connection)
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute(FUNCTION)
        for name, definition in TRIGGERS[connection.vendor].items():
            cursor.execute(f"CREATE TRIGGER {name} {definition}")


def remove(connection: BaseDatabaseWrapper) -> None:
    table = f" ON {EVENTS}" if connection.vendor == "postgresql" else ""
    with connection.cursor() as cursor:
        for name in TRIGGERS[connection.vendor]:
            cursor.execute(f"DROP TRIGGER IF EXISTS {name}{table}")
