"""Talking to the browsers' push services."""

import logging
import re
from enum import Enum, auto
from functools import cache
from urllib.parse import urlsplit

import requests
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from django.utils.crypto import salted_hmac
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode

from tournaments.runtime import network

# A phone says which address to call, so only those of Google, Mozilla, Apple and Microsoft are accepted.
PUSH_SERVICES = re.compile(
    r"https://(fcm\.googleapis\.com"
    r"|([a-z0-9-]{1,63}\.){1,3}(push\.services\.mozilla\.com|push\.apple\.com|notify\.windows\.com))"
    r"/[\w\-.~:/?=&%+]*",
    re.ASCII,
)
TIMEOUT_SECONDS = 5
KEPT_SECONDS = 300  # A service holds a message for a phone this long. After that, the table is old news.

logger = logging.getLogger(__name__)


class Outcome(Enum):
    SENT = auto()
    TRY_AGAIN = auto()
    DEAD = auto()


@cache
def _signing_key(secret: str) -> ec.EllipticCurvePrivateKey:
    """Derive the service's key from its secret key, so that every process and a restored backup have the same."""
    digest = salted_hmac("web-push", "", secret, algorithm="sha256").digest()
    return ec.derive_private_key(int.from_bytes(digest[:31]) + 1, ec.SECP256R1())


def public_key() -> str:
    key = _signing_key(settings.SECRET_KEY).public_key()
    return urlsafe_base64_encode(key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint))


def is_known_service(endpoint: str) -> bool:
    return bool(PUSH_SERVICES.fullmatch(endpoint))


def are_valid_keys(p256dh: str, auth: str) -> bool:
    try:
        point = urlsafe_base64_decode(p256dh)
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
        return (len(point), len(urlsafe_base64_decode(auth))) == (65, 16)
    except ValueError:
        return False


def send(endpoint: str, p256dh: str, auth: str, message: str) -> Outcome:
    # pywebpush imports aiohttp, which would slow the start of every process although few ever push.
    from py_vapid import Vapid
    from pywebpush import WebPushException, webpush

    if not is_known_service(endpoint):
        return Outcome.DEAD
    try:
        with requests.Session() as session:
            session.max_redirects = 0
            webpush(
                {"endpoint": endpoint, "keys": {"p256dh": p256dh, "auth": auth}},
                message,
                vapid_private_key=Vapid(_signing_key(settings.SECRET_KEY)),
                vapid_claims={"sub": f"https://{urlsplit(network.public_url()).hostname}"},
                headers={"Urgency": "high"},
                ttl=KEPT_SECONDS,
                timeout=TIMEOUT_SECONDS,
                requests_session=session,
            )
    except WebPushException as error:
        status = error.response.status_code if error.response is not None else 400
        logger.info("%s answered a push with %s", urlsplit(endpoint).hostname, status)
        return Outcome.TRY_AGAIN if status == 429 or status >= 500 else Outcome.DEAD
    except requests.TooManyRedirects:
        return Outcome.DEAD
    except Exception as error:  # Whatever goes wrong with one phone must not stop the rest of its batch.
        logger.warning("%s could not be reached for a push: %s", urlsplit(endpoint).hostname, type(error).__name__)
        return Outcome.TRY_AGAIN
    return Outcome.SENT
