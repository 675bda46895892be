"""The API's exception handler. Every error response has the form {"code", "detail"}."""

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
        status, code, detail, facts = status_of(error), error.code, explain(error), _translate_facts(error.facts)
    elif isinstance(error, ObjectDoesNotExist | Http404):
        status, code, detail = 404, "not_found", _("There is nothing at this address.")
    elif isinstance(error, OperationalError):
        logger.error("The database failed: %s", error)
        status, (code, detail) = 503, explain_outage(error)
    elif isinstance(error, exceptions.ValidationError):
        status, code, detail = 400, "invalid", " ".join(list(_validation_messages(error.detail))[:5])
    elif isinstance(error, exceptions.APIException):
        status, code, detail = error.status_code, error.default_code, str(error.detail)
    else:
        return None
    headers = {"WWW-Authenticate": "Token"} if status == 401 else None
    return Response({"code": code, "detail": printable(detail), **facts}, status, headers=headers)


def _translate_facts(fact: Any) -> Any:
    """Translate every `Sentence` inside a refusal's facts."""
    if isinstance(fact, dict):
        return {key: _translate_facts(inner) for key, inner in fact.items()}
    if isinstance(fact, list):
        return list(map(_translate_facts, fact))
    return say(fact) if isinstance(fact, Sentence) else fact


def _validation_messages(detail: object, path: str = "") -> Iterator[str]:
    """Yield each validation message after the path of its field, as in "stages[0].rounds: …"."""
    if isinstance(detail, dict):
        for key, inner in detail.items():
            if isinstance(key, int):
                step = f"[{key}]"
            elif key == "non_field_errors":
                step = ""
            else:
                step = f".{key}"
            yield from _validation_messages(inner, path + step)
    elif isinstance(detail, list):
        for index, inner in enumerate(detail):
            yield from _validation_messages(inner, path if isinstance(inner, str) else f"{path}[{index}]")
    else:
        yield f"{path.lstrip('.')}: {detail}" if path else str(detail)
