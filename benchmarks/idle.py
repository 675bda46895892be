"""The CPU that the one-process service uses while nothing happens."""

import time

from benchmarks.room.site import scratch_site

SETTLING_SECONDS, SECONDS = 15, 120


def main() -> None:
    with scratch_site(postgres=False) as site:
        site.product.run("demo", check=True)
        time.sleep(SETTLING_SECONDS)
        before = site.cpu_seconds()
        time.sleep(SECONDS)
        print(f"At rest: {(site.cpu_seconds() - before) / SECONDS:.2%} of one core (target 0.5%)")


if __name__ == "__main__":
    main()
