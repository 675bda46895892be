"""Where a tournament stands, and what can come next."""

from dataclasses import dataclass

from django.utils.functional import cached_property

from tournaments.models import Round, Stage, Tournament


@dataclass(frozen=True)
class TournamentProgress:
    """A tournament's stages and rounds, read once, and what follows from them."""

    stages: list[Stage]
    rounds: list[Round]

    @cached_property
    def published(self) -> list[Round]:
        return [round_ for round_ in self.rounds if round_.public]

    @property
    def pending(self) -> Round | None:
        """The round that is queued, failed or a draft, if there is one. It can only be the last round."""
        return self.rounds[-1] if self.rounds and not self.rounds[-1].public else None

    @property
    def in_play(self) -> list[Round]:
        """The rounds that still lack results.

        There can be several in a bracket, whose tables do not wait for each other, or after a result is taken back.
        """
        return [round_ for round_ in self.rounds if round_.status == Round.Status.PUBLISHED]

    @property
    def current(self) -> Round | None:
        return self.published[-1] if self.published else None

    @property
    def shown_rounds(self) -> list[Round]:
        """The rounds that pages show: those in play, and the latest published one."""
        return [round_ for round_ in self.published if round_ in self.in_play or round_ == self.current]

    @property
    def last_drawn(self) -> Round | None:
        """The latest round, if it is published. A bracket's only draw is its first round."""
        if self.pending:
            return None
        if not self.current or not self.stage.is_bracket:
            return self.current
        return next(round_ for round_ in self.rounds if round_.stage == self.stage)

    @property
    def begun(self) -> list[Stage]:
        return [stage for stage in self.stages if self.played_in(stage)]

    @property
    def drawn(self) -> list[Stage]:
        """The stages that have begun, and one whose first round is a draft."""
        stages = {round_.stage_id for round_ in self.rounds if round_.public or round_.status == Round.Status.DRAFT}
        return [stage for stage in self.stages if stage.pk in stages]

    @property
    def stage(self) -> Stage:
        """The current stage: the last one that has begun, or else the first."""
        begun = self.begun
        return begun[-1] if begun else self.stages[0]

    @property
    def next_number(self) -> int:
        return len(self.published) + 1

    @cached_property
    def next_stage(self) -> Stage | None:
        """The stage of the next round that has to be drawn. A bracket is drawn once, then seats itself."""
        for stage in self.stages[self.stage.number - 1 :]:
            draws = 1 if stage.is_bracket else (stage.rounds or stage.length or 1)
            if self.played_in(stage) < draws:
                return stage
        return None

    @property
    def can_skip_next(self) -> bool:
        """Whether there is a next round to sit out or have a bye in. A bracket and open play have neither."""
        without_rounds = self.in_play and not self.stage.spec.has_rounds
        return self.next_stage is not None and self.next_stage.spec.has_rounds and not without_rounds

    def is_open_play(self, round_number: int) -> bool:
        return any(round_.number == round_number and round_.stage.spec.has_queue for round_ in self.rounds)

    @property
    def status(self) -> str:
        if not self.published:
            return Tournament.Status.OPEN
        return Tournament.Status.RUNNING if self.in_play or self.next_stage else Tournament.Status.FINISHED

    def stage_after(self, stage: Stage) -> Stage | None:
        return next((each for each in self.stages if each.number == stage.number + 1), None)

    def played_in(self, stage: Stage) -> int:
        """Return the number of the stage's rounds that are published, whether or not they are finished."""
        return sum(round_.stage_id == stage.pk for round_ in self.published)

    def last_round_of(self, stage: Stage) -> int:
        """The number that a drawn stage's last round has, or is expected to have."""
        earlier = sum(round_.stage.number < stage.number for round_ in self.rounds)
        return earlier + (stage.rounds or stage.length or 1)


def progress_of(tournament: Tournament) -> TournamentProgress:
    stages, rounds = list(tournament.stages.defer("schedule")), list(tournament.rounds.all())
    for round_ in rounds:
        round_.stage = next(stage for stage in stages if stage.pk == round_.stage_id)
    return TournamentProgress(stages, rounds)


def withdrawn_round(tournament: Tournament, progress: TournamentProgress) -> int | None:
    """The number of the next round, if it was published once and taken back."""
    if progress.in_play or not progress.next_stage:
        return None
    return progress.next_number if tournament.games.filter(round_number=progress.next_number).exists() else None
