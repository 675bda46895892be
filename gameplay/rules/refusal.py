"""The exceptions that refuse a request, each with a stable code for programs and a sentence for people."""

from dataclasses import dataclass, field


def gettext_noop(text: str) -> str:
    """Mark text for translation. The core has no language; the shell translates what it shows."""
    return text


@dataclass(frozen=True)
class Sentence:
    """Text that is translated first and filled in afterwards."""

    template: str
    values: dict[str, object] = field(default_factory=dict)

    def __str__(self) -> str:
        return self.template % self.values


class Refusal(Exception):
    """Raised when a request is invalid in itself."""

    def __init__(self, code: str, template: str, **values: object) -> None:
        self.code = code
        self.sentence = Sentence(template, values)
        self.facts: dict[str, object] = {}
        super().__init__(str(self.sentence))

    def with_facts(self, **facts: object) -> "Refusal":
        """Attach what a program needs in order to recover."""
        self.facts = facts
        return self


class Conflict(Refusal):
    """Raised when a request makes sense, but not in the current state."""
