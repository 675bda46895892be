"""Plays a full room and prints its figures. Exits 1 if any request was lost, failed or went unanswered."""

import resource
import sys
from argparse import ArgumentParser, Namespace

import uvloop

from benchmarks.room import bare
from benchmarks.room.evening import Evening, RoundFigures, Size
from benchmarks.room.pages import TRY_LATER
from benchmarks.room.site import Site, scratch_site


def p99(times: list[float]) -> float:
    return sorted(times)[int(0.99 * len(times))]


async def measure(site: Site, size: Size) -> bool:
    """Returns whether nothing went wrong."""
    async with Evening(site, size) as evening:
        await evening.prepare()
        empty = await evening.play_unwatched(size.seconds)
        await evening.open_pages()
        rounds = [await evening.play_watched() for _ in range(size.rounds)]
        problems = await evening.problems()
    problems["`verify` found a difference"] = site.product.run("verify").returncode
    report(size, empty, rounds)
    if not size.old_tabs:
        report_publishing(rounds, await bare.push_seconds(evening.phones[0].shortest_seat_frame, size.players))
    print(f"Answers of “try later”: {problems.pop(TRY_LATER, 0)}")
    print(f"Lost, failed or unanswered: {dict(+problems) or 0}\n", flush=True)
    return not +problems


def report(size: Size, empty: dict[str, list[float]], rounds: list[RoundFigures]) -> None:
    slower, cpu_share = (10, 0.5) if size.players <= 256 else (20, 1)
    for kind in ("card", "result"):
        full, alone = p99([wait for each in rounds for wait in each.waits[kind]]), p99(empty[kind])
        figures = f"{1000 * full:.0f} ms, in an empty room {1000 * alone:.0f} ms: {full / alone:.1f}×"
        print(f"A {kind} at p99: {figures} (target {slower}×)")
    pages = sum(each.personal_pages for each in rounds) / sum(each.changes_at_tables for each in rounds)
    print(f"Every page is current after: {max(each.all_current for each in rounds):.1f} s (target 10 s)")
    print(f"CPU, as a share of one core: {max(each.cpu_share for each in rounds):.2f} (target {cpu_share})")
    print(f"Personal pages worked out for a change at one table: {pages:.1f} (target 4)")
    print("Web process after each round:", ", ".join(f"{each.megabytes} MB/{each.threads} threads" for each in rounds))


def report_publishing(rounds: list[RoundFigures], bare_seconds: float) -> None:
    seconds = max(each.last_phone for each in rounds)
    figures = f"{1000 * seconds:.0f} ms, bare push {1000 * bare_seconds:.0f} ms: {seconds / bare_seconds:.1f}×"
    print(f"From publishing to the last phone: {figures} (target 10×)")


def parse() -> Namespace:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=256, help="a multiple of 4")
    parser.add_argument("--postgres", action="store_true", help="on PostgreSQL and Redis, with a worker and a beat")
    parser.add_argument("--webs", type=int, default=1, help="web processes; more than one needs --postgres")
    parser.add_argument("--seconds", type=float, default=60, help="within which a round's results come")
    parser.add_argument("--rounds", type=int, default=1, help="played with the pages open; 10 make a soak")
    parser.add_argument("--old-tabs", action="store_true", help="a flood: every page fetches itself at every change")
    options = parser.parse_args()
    if options.players < 4 or options.players % 4:
        parser.error("--players must be a multiple of 4")
    if options.webs > 1 and not options.postgres:
        parser.error("several web processes need --postgres")
    return options


def main() -> None:
    options = parse()
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    size = Size(options.players, seconds=options.seconds, rounds=options.rounds, old_tabs=options.old_tabs)
    database = f"PostgreSQL and Redis, {options.webs} web" if options.postgres else "SQLite"
    print(f"{size.players} players{' in old tabs' if size.old_tabs else ''}, on {database}", flush=True)
    with scratch_site(postgres=options.postgres, webs=options.webs) as site:
        clean = uvloop.run(measure(site, size))
    sys.exit(0 if clean else 1)


if __name__ == "__main__":
    main()
