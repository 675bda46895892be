"""The service as on a laptop, with loopback addresses standing in for its networks, and no browser."""

import json
import re
import sys

import httpx

from tests.support.installation import Installation
from tests.support.servers import eventually

PASSWORD = "high noon at the café"
PROGRAM = """
import json, pathlib, webbrowser
from tournaments.runtime import adapters
adapters.addresses = lambda: json.loads(pathlib.Path("adapters.json").read_text())
webbrowser.open = lambda url: print("Browser:", url)
from config import server
server.WATCH_SECONDS = 0.1
from config.cli import main
main()
"""


class Laptop(Installation):
    def __init__(self, folder):
        super().__init__(folder, (sys.executable, "-c", PROGRAM))
        self.env.pop("REDIS_URL", None)
        self.join("127.0.0.2")

    def join(self, *addresses):
        (self.folder / "adapters.new").write_text(json.dumps(dict.fromkeys(addresses, "Wi-Fi")))
        (self.folder / "adapters.new").replace(self.folder / "adapters.json")

    def open(self, *arguments):
        """Run `serve --open`, and return its process with the page that it opened."""
        web = self.start("serve", "--open", *arguments)
        web.page, web.url = eventually(lambda: re.search(r"Browser: ((http://[\d.:]+)\S+)", web.output())).groups()
        web.port = int(web.url.rpartition(":")[2])
        return web

    def browser(self, url, **options):
        return self.enter_context(httpx.Client(base_url=url, trust_env=False, timeout=30, **options))

    def administrator(self, web):
        browser = self.browser(web.url)
        assert submit(browser, web.page, username="anna", password=PASSWORD).status_code == 302
        return browser


def submit(browser, path, **form):
    if "csrftoken" not in browser.cookies:
        browser.get(path)
    return browser.post(path, data={"csrfmiddlewaretoken": browser.cookies["csrftoken"], **form})


def answers(url):
    try:
        return httpx.get(f"{url}/health/", trust_env=False).status_code == 200
    except httpx.TransportError:
        return False
