"""`crazy-bullets`, sending every task twice. Each repeat is noted in the file `repeats`."""

from pathlib import Path
from typing import Any

from config.celery import app
from config.cli import main

send_once = app.send_task


def send_twice(name: str, *args: Any, **options: Any) -> Any:
    send_once(name, *args, **options)
    with Path("repeats").open("a") as repeats:
        print(name, file=repeats)
    return send_once(name, *args, **options)


if __name__ == "__main__":
    app.send_task = send_twice
    main()
