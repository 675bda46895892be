"""Every refusal is {"code", "detail"}."""

import logging
from collections.abc import Iterator
from typing import Any

from django.core.exceptions import ObjectDoesNotExist
from django.db import OperationalError
from django.http import Http404
from django.utils.translation import gettext as _
from rest_framework import exceptions
from rest_framework.response import Response

from gameplay.messages import explain, printable, say
from gameplay.rules.refusal import Refusal, Sentence
from tournaments.api.status_codes import status_of
from tournaments.runtime.outages import explain_outage

logger = logging.getLogger(__name__)


def handle(error: Exception, context: object) -> Response | None:
    facts: dict[str, Any] = {}
    if isinstance(error, Refusal):
        status, code, detail, facts = status_of(error), error.code, explain(error), _in_words(error.facts)
    elif isinstance(error, ObjectDoesNotExist | Http404):
        status, code, detail = 404, "not_found", _("There is nothing at this address.")
    elif isinstance(error, OperationalError):
        logger.error("The database failed: %s", error)
        status, (code, detail) = 503, explain_outage(error)
    elif isinstance(error, exceptions.ValidationError):
        status, code, detail = 400, "invalid", " ".join(list(_complaints(error.detail))[:5])
    elif isinstance(error, exceptions.APIException):
        status, code, detail = error.status_code, error.default_code, str(error.detail)
    else:
        return None
    headers = {"WWW-Authenticate": "Token"} if status == 401 else None
    return Response({"code": code, "detail": printable(detail), **facts}, status, headers=headers)


def _in_words(fact: Any) -> Any:
    if isinstance(fact, dict):
        return {key: _in_words(inner) for key, inner in fact.items()}
    if isinstance(fact, list):
        return list(map(_in_words, fact))
    return say(fact) if isinstance(fact, Sentence) else fact


def _complaints(detail: object, path: str = "") -> Iterator[str]:
    """Each message after the path of its field, as in "stages[0].rounds: …"."""
    if isinstance(detail, dict):
        for key, inner in detail.items():
            step = f"[{key}]" if isinstance(key, int) else "" if key == "non_field_errors" else f".{key}"
            yield from _complaints(inner, path + step)
    elif isinstance(detail, list):
        for index, inner in enumerate(detail):
            yield from _complaints(inner, path if isinstance(inner, str) else f"{path}[{index}]")
    else:
        yield f"{path.lstrip('.')}: {detail}" if path else str(detail)
