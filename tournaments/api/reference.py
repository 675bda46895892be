"""Makes the OpenAPI document readable: groups, summaries and examples."""

import re
from typing import Any

from tournaments.api import examples
from tournaments.api.groups import GROUPS, group_of

Document = dict[str, Any]


def describe(result: Document, **context: Any) -> Document:
    """Add to the finished document. This is a post-processing hook of drf-spectacular."""
    for route, operations in result["paths"].items():
        for operation in operations.values():
            operation["tags"] = [group_of(route)]
            _split_summary(operation)
            _add_examples(operation)
    used = set(map(group_of, result["paths"]))
    result["tags"] = [{"name": group.name, "description": group.description} for group in GROUPS if group.name in used]
    return result


def _split_summary(operation: Document) -> None:
    """Make the first sentence of the description the summary, and leave the rest."""
    first, *rest = re.split(r"(?<=\.)\s+", operation.pop("description", ""), maxsplit=1)
    operation["summary"] = " ".join(first.split()).removesuffix(".")
    if rest:
        operation["description"] = rest[0]


def _add_examples(operation: Document) -> None:
    name = operation["operationId"]
    if name in examples.REQUESTS:
        operation["requestBody"]["content"]["application/json"]["example"] = examples.REQUESTS[name]
    if name in examples.RESPONSES:
        success = operation["responses"][min(operation["responses"])]
        success["content"]["application/json"]["example"] = examples.RESPONSES[name]
