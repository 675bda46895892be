import asyncio

import httpx
import pytest
from django.conf import settings

from config.asgi import application


@pytest.mark.parametrize("encoding", ["gzip", "identity"])
@pytest.mark.parametrize(("name", "kind"), [("css/site.css", "text/css"), ("js/live.js", "text/javascript")])
def test_styles_and_scripts_are_compressed_for_those_who_can_read_that(encoding, name, kind):
    async def fetch():
        async with httpx.AsyncClient(transport=httpx.ASGITransport(application)) as client:
            return await client.get(
                f"http://localhost{settings.STATIC_URL}{name}", headers={"Accept-Encoding": encoding}
            )

    response = asyncio.run(fetch())
    assert response.content == (settings.STATIC_DIR / name).read_bytes()
    assert response.headers.get("Content-Encoding", "identity") == encoding
    assert response.headers["Content-Type"].startswith(kind)
    assert "immutable" in response.headers["Cache-Control"]
