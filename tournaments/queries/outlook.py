"""Where a tournament stands, and what can come next."""

from dataclasses import dataclass

from tournaments.models import Round, Stage, Tournament


@dataclass(frozen=True)
class Outlook:
    stages: list[Stage]
    rounds: list[Round]

    @property
    def published(self) -> list[Round]:
        return [round_ for round_ in self.rounds if round_.public]

    @property
    def pending(self) -> Round | None:
        """The round that is queued, failed or a draft. It can only be the last."""
        return self.rounds[-1] if self.rounds and not self.rounds[-1].public else None

    @property
    def in_play(self) -> list[Round]:
        """Usually one at most; an earlier round comes back when one of its results is taken back."""
        return [round_ for round_ in self.rounds if round_.status == Round.Status.PUBLISHED]

    @property
    def current(self) -> Round | None:
        return self.published[-1] if self.published else None

    @property
    def next_number(self) -> int:
        return len(self.published) + 1

    @property
    def next_stage(self) -> Stage | None:
        """The stage that the next round belongs to; None when there is no round left to draw."""
        return next((stage for stage in self.stages if self.played_in(stage) < (stage.rounds or 0)), None)

    @property
    def planned_rounds(self) -> int:
        return sum(stage.rounds or 0 for stage in self.stages)

    @property
    def status(self) -> str:
        if not self.published:
            return Tournament.Status.OPEN
        return Tournament.Status.RUNNING if self.in_play or self.next_stage else Tournament.Status.FINISHED

    def played_in(self, stage: Stage) -> int:
        return sum(round_.stage_id == stage.pk for round_ in self.published)


def outlook_of(tournament: Tournament) -> Outlook:
    return Outlook(list(tournament.stages.all()), list(tournament.rounds.select_related("stage")))
