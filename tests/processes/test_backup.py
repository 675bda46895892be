import gzip
import json
import shutil
import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from io import StringIO
from pathlib import Path
from threading import Event

import httpx
import pytest
from django.core.management import CommandError, call_command
from django.db import connection, connections
from django.db.migrations.loader import MigrationLoader

from gameplay import guards
from tests.support.clients import SAMPLES, Caller, Night, command, events_of, result
from tests.support.installation import Installation
from tests.support.leagues import Season
from tournaments import migrations
from tournaments.exchange.backup import layout, rows
from tournaments.exchange.backup.errors import BackupError
from tournaments.exchange.backup.restoring import restore
from tournaments.exchange.backup.saving import back_up
from tournaments.models import IdempotencyRecord, User

LEAGUE = SAMPLES / "formats" / "league-1.backup"
LATER_MIGRATION = """
from django.db import migrations, models
class Migration(migrations.Migration):
    dependencies = [("tournaments", "{after}")]
    operations = [{operations}]
"""
LATER_STEPS = [
    'migrations.CreateModel("Horse", [("id", models.AutoField(primary_key=True))])',
    'migrations.RunSQL("INSERT INTO tournaments_horse VALUES (7)")',
    'migrations.RunSQL("UPDATE tournaments_slot SET id = id + 1000")',
    'migrations.AddField("slot", "hat", models.CharField(max_length=9, default="stetson"))',
]


@pytest.fixture
def another(tmp_path):
    """Makes installations: on this run's database, or on SQLite whatever the run."""
    with ExitStack() as stack:

        def make(name, sqlite=False):
            (tmp_path / name).mkdir()
            made = stack.enter_context(Installation(tmp_path / name, blank=True))
            for variable in ["SECRET_KEY", *(["DATABASE_URL", "REDIS_URL"] if sqlite else [])]:
                made.env.pop(variable, None)
            return made

        yield make


@pytest.fixture
def here(committed, tmp_path, settings):
    """This process as an installation that has been started and is empty. Gives its data folder."""
    settings.DATA_DIR = tmp_path
    (tmp_path / "secret-key").write_text(settings.SECRET_KEY)
    return tmp_path


def output(*arguments):
    call_command(*arguments, stdout=(said := StringIO()))
    return said.getvalue()


def succeed(installation, *arguments):
    done = installation.run(*arguments)
    assert done.returncode == 0, done.stderr
    return done.stdout


def fail(installation, *arguments):
    done = installation.run(*arguments)
    assert (done.returncode, done.stdout, "Traceback" in done.stderr) == (1, "", False), done.stderr
    return done.stderr


def tables_in(path):
    """Rows in any order, since a database keeps none."""
    return {
        table.name: sorted((dict(zip(table.columns, row, strict=True)) for row in table.rows), key=first_value)
        for table in layout.read(path)
    }


def first_value(row):
    return next(iter(row.values()))


def tables_of(installation):
    succeed(installation, "backup", "now.backup", "--replace")
    return tables_in(installation.folder / "now.backup")


def edited(path, old, new):
    text = gzip.decompress(LEAGUE.read_bytes())
    assert old in text
    path.write_bytes(gzip.compress(text.replace(old, new, 1)))
    return path


def upgrade(installation, steps=LATER_STEPS):
    """From now on it runs a later release, which has these migrations after today's last."""
    folder = installation.folder / "later"
    shutil.copytree(Path(migrations.__file__).parent, folder, dirs_exist_ok=True)
    ((_, after),) = MigrationLoader(None).graph.leaf_nodes("tournaments")
    for number, operations in enumerate(steps, 9000):
        (folder / f"{number}_later.py").write_text(LATER_MIGRATION.format(after=after, operations=operations))
        after = f"{number}_later"
    patch = "import config.settings as s; s.MIGRATION_MODULES = {'tournaments': 'later'}"
    installation.program = [sys.executable, "-c", f"{patch}; from config.cli import main; main()"]


def keep_correcting(night, match, stop):
    """Each result changes the log, the game's state and the audit trail together."""
    sent = 0
    while not stop.wait(0.01):
        night.api.post(events_of(match), night.correction(match, (0, 3, 6, 9) if sent % 2 else (9, 6, 3, 0)))
        sent += 1
    return sent


def answers(api, season, night, match):
    paths = [night.path + part for part in ("", "rounds/1/", "standings/", "teams/", "audit/")]
    return [api.get(path) for path in [*paths, events_of(match), f"leagues/{season.league}/players/"]]


def test_a_backup_made_while_results_arrive_restores_to_the_same_service(another):
    old, new = another("old"), another("new")
    web = old.serve()
    api = old.organiser(web)
    season = Season(api)
    children = [{"name": name, "club": "Δ1", "category": "9"} for name in ("Ada", "Ben", "Cy", "Δήμητρα")]
    night, busy = season.night(children, teams=True, team_best=2, categories=["8-9"]), Night(api, 4)
    (match,), (contested,) = night.draw()["matches"], busy.play()["matches"]
    sent = command(result(match))
    receipt = api.post(events_of(match), sent)
    night.standings()
    with httpx.Client(base_url=web.url, trust_env=False) as phone:
        join = f"/join/?key={night.get('referee-links/')[-1]['key']}"
        phone.post(join, data={"csrfmiddlewaretoken": phone.get(join).cookies["csrftoken"], "name": "Rena"})
    before, stop = answers(api, season, night, match), Event()

    with ThreadPoolExecutor(1) as pool:
        corrections = pool.submit(keep_correcting, busy, contested, stop)
        try:
            succeed(old, "backup", "league.backup")
        finally:
            stop.set()
    assert corrections.result() > 1
    assert (old.folder / "league.backup").stat().st_mode & 0o777 == 0o600
    assert old.complaints() == []
    old.close()

    succeed(new, "restore", old.folder / "league.backup")
    succeed(new, "verify")
    web = new.web(web.url.rsplit(":", 1)[1])
    api = Caller.over_http(web.url, api.token)
    assert answers(api, season, night, match) == before
    assert api.post(events_of(match), sent) == receipt
    assert httpx.get(f"{web.url}/t/{night.id}/referee/", cookies=phone.cookies, trust_env=False).status_code == 200
    assert Night(api).entries  # new rows get new ids
    assert new.complaints() == []


def test_a_backup_is_of_one_moment_and_no_writer_waits_for_it(committed, tmp_path, monkeypatch):
    def write(name):
        User.objects.create(username=name)
        connections.close_all()

    def dump_after_a_write(model, dump=rows.dump):
        with ThreadPoolExecutor(1) as pool:
            pool.submit(write, model._meta.db_table).result()
        return dump(model)

    User.objects.create(username="anna")
    monkeypatch.setattr(rows, "dump", dump_after_a_write)
    back_up(tmp_path / "file")
    assert [user["username"] for user in tables_in(tmp_path / "file")["tournaments_user"]] == ["anna"]
    assert User.objects.count() > 30


def test_a_backup_has_every_table_and_keeps_values_exactly(committed, tmp_path):
    IdempotencyRecord.objects.create(
        key="order", answer={"z": 1.0, "a": ["Ίρις", None]}, at="2026-03-01T10:00:00.123456Z"
    )
    IdempotencyRecord.objects.create(key="unanswered")
    before = repr(list(IdempotencyRecord.objects.order_by("key").values()))
    back_up(tmp_path / "file")
    with gzip.open(tmp_path / "file") as lines:
        saved = {json.loads(line)["table"] for line in lines if line.startswith(b'{"table"')}
    assert saved == set(connection.introspection.table_names()) - {"django_migrations"}
    IdempotencyRecord.objects.all().delete()
    restore(tmp_path / "file")
    assert repr(list(IdempotencyRecord.objects.order_by("key").values())) == before
    assert IdempotencyRecord.objects.get(answer__isnull=True).key == "unanswered"


def test_a_backup_overwrites_nothing_unasked_and_never_the_installation(committed, tmp_path, settings):
    (file := tmp_path / "file").write_text("precious")
    for path, replace, message in [
        (file, False, "exists. Choose another name, or add --replace"),
        (tmp_path, True, "is not a file"),
        (settings.DATA_DIR / "secret-key", True, "is part of the installation"),
        (tmp_path / "nowhere" / "file", False, "was not written: No such file or directory"),
    ]:
        with pytest.raises(BackupError, match=message):
            back_up(path, replace=replace)
    assert file.read_text() == "precious"
    back_up(file, replace=True)
    assert layout.check(file).migrations


def test_a_backup_that_fails_leaves_the_earlier_one_and_no_part(committed, tmp_path, monkeypatch):
    def full(model):
        raise OSError(28, "No space left on device")

    (file := tmp_path / "file").write_text("earlier")
    monkeypatch.setattr(rows, "dump", full)
    with pytest.raises(BackupError, match="No space left on device"):
        back_up(file, replace=True)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier"]


def test_a_damaged_file_is_refused_before_the_database_is_touched(tmp_path):
    whole, file = LEAGUE.read_bytes(), tmp_path / "file"
    flipped = whole[:-500] + bytes([whole[-500] ^ 1]) + whole[-499:]
    unended = gzip.compress(b"".join(gzip.decompress(whole).splitlines(keepends=True)[:-1]))
    for content in (b"", b"Name,Club", gzip.compress(b"[1]"), whole[:100], whole[:-1], flipped, unended):
        file.write_bytes(content)
        with pytest.raises(BackupError, match="is damaged, cut short or not a backup"):
            restore(file, replace=True)
    with pytest.raises(BackupError, match="No such file"):
        restore(tmp_path / "missing")


@pytest.mark.parametrize(
    "change", [(b'backup":1', b'backup":2'), (b'"migrations":[', b'"migrations":["tournaments.9000_later",')]
)
def test_a_backup_from_a_newer_release_is_refused(tmp_path, change):
    with pytest.raises(BackupError, match="comes from a newer release"):
        restore(edited(tmp_path / "file", *change))


def test_data_is_replaced_only_when_asked_and_is_saved_first(here):
    User.objects.create(username="zoe")
    before = contents(here)
    with pytest.raises(CommandError, match="already holds data"):
        call_command("restore", LEAGUE)
    assert contents(here) == before

    said = output("restore", LEAGUE, "--replace")
    (saved,) = here.glob("before-restore-*")
    assert (str(saved) in said, tables_in(saved), layout.check(saved).secret_key) == (True, *before)
    assert sorted(User.objects.values_list("username", flat=True)) == ["anna", "boris"]


def test_friendly_games_count_as_data_though_nobody_has_an_account(here):
    Caller.in_process().post("tables/", {"players": 2, "bots": 1})
    with pytest.raises(BackupError, match="already holds data"):
        restore(LEAGUE)


def test_a_restore_that_fails_at_the_end_changes_nothing(here):
    User.objects.create(username="zoe")
    before = contents(here)
    with pytest.raises(BackupError, match="nothing was changed"):
        restore(without_games(here), replace=True)
    assert (contents(here), guards.missing(connection)) == (before, [])


def contents(folder):
    back_up(folder / "now.backup", replace=True)
    return tables_in(folder / "now.backup"), (folder / "secret-key").read_text()


def without_games(folder):
    """A sound file that the database refuses only once every row is in."""
    tables = (table for table in layout.read(LEAGUE) if table.name != "gameplay_game")
    with (folder / "orphans").open("wb") as file:
        layout.write(file, layout.check(LEAGUE), tables)
    return folder / "orphans"


def test_a_key_from_the_environment_stays_out_of_backups_and_restore_says_what_to_set(here, settings):
    settings.SECRET_KEY = "the server's own"
    assert "SECRET_KEY is not in it" in output("backup", here / "file")
    assert b"the server's own" not in gzip.decompress((here / "file").read_bytes())
    settings.SECRET_KEY = "another server's"
    assert "Set SECRET_KEY as it was" in output("restore", here / "file")
    assert "SECRET_KEY is not the backup's key" in output("restore", LEAGUE)
    assert (here / "secret-key").read_text() == layout.check(LEAGUE).secret_key


def test_a_later_release_migrates_what_it_restores_and_carries_its_own_tables(another):
    later, copy = another("later"), another("copy")
    upgrade(later)
    upgrade(copy)
    succeed(later, "restore", LEAGUE)
    tables = tables_of(later)
    assert {(slot["hat"], slot["id"] > 1000) for slot in tables["tournaments_slot"]} == {("stetson", True)}
    succeed(copy, "restore", later.folder / "now.backup")
    assert tables_of(copy) == tables
    assert tables["tournaments_horse"] == [{"id": 7}]


@pytest.mark.once
def test_sqlite_is_backed_up_before_it_migrates(another):
    laptop = another("laptop", sqlite=True)
    data, today = laptop.folder / "data", laptop.program
    assert "nothing to back up" in fail(laptop, "backup", "file")
    assert laptop.run("token", "anna").stderr == ""
    upgrade(laptop)
    before = tables_of(laptop)
    assert "tournaments_horse" not in before  # `backup` itself migrates nothing

    done = laptop.run("token", "anna")
    (saved,) = data.glob("*.backup")
    assert (len(done.stdout.split()), str(saved) in done.stderr, tables_in(saved)) == (1, True, before)
    with closing(sqlite3.connect(data / "crazy-bullets.sqlite3")) as database:
        assert database.execute("SELECT id FROM tournaments_horse").fetchall() == [(7,)]

    laptop.program = today
    assert "A newer release has used this database" in fail(laptop, "backup", "file")


@pytest.mark.cluster
def test_a_league_moves_from_sqlite_to_postgresql_and_back(another):
    def meaning(tables):
        """PostgreSQL orders and spaces JSON in its own way."""
        return {name: [list(map(parsed, row.values())) for row in table] for name, table in tables.items()}

    def parsed(value):
        return json.loads(value) if isinstance(value, str) and value.startswith(("{", "[")) else value

    file, seen = LEAGUE, []
    for stop in (another("laptop", sqlite=True), another("server"), another("home", sqlite=True)):
        succeed(stop, "restore", file)
        succeed(stop, "verify")
        seen.append(meaning(tables_of(stop)))
        file = stop.folder / "now.backup"
    assert seen[0] == seen[1] == seen[2]
    assert layout.check(file).secret_key == layout.check(LEAGUE).secret_key
