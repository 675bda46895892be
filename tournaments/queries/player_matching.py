"""Whether a name on a list is somebody new, somebody known, or somebody who is entered already."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import Literal

from django.utils.translation import gettext
from django.utils.translation import gettext_noop as _

from gameplay.rules.refusal import Refusal
from tournaments.formats.names import Person, agree, contradict, name_key, told_apart
from tournaments.models import League, Player, Tournament
from tournaments.queries.directory import directory_of, visible_tournaments_of


@dataclass(frozen=True)
class Applicant:
    person: Person
    namesake: bool = False  # somebody else than whoever has this name already
    player_id: str | None = None  # somebody known, in which case `person` is ignored
    new_details: bool = False  # That known player takes the address and the club of `person` after all.


@dataclass(frozen=True)
class Verdict:
    kind: Literal["new", "known", "entered", "ambiguous"]
    person: Person
    players: Sequence[Player] = ()  # the one to enter, unsaved if new; or those to choose from
    similar: Sequence[Player] = ()  # For somebody new, the known players of that name with another club or address.

    @property
    def clear(self) -> bool:
        return self.kind in ("new", "known")


class PlayerMatcher:
    """Judges applicants in turn, so that a list can also repeat itself."""

    def __init__(self, scope: Tournament | League) -> None:
        self.scope, self.directory = scope, directory_of(scope)
        self.taken = set(scope.entries.values_list("player_id", flat=True) if isinstance(scope, Tournament) else ())
        self.named: dict[str, list[Player]] = defaultdict(list)
        for player in self.directory.values():
            for name in name_keys(player):
                self.named[name].append(player)

    def match_all(self, applicants: Iterable[Applicant]) -> list[Verdict]:
        verdicts = [self.match(applicant) for applicant in applicants]
        return [replace(each, similar=self._not_taken(each.similar)) if each.similar else each for each in verdicts]

    def match(self, applicant: Applicant) -> Verdict:
        """A known player takes the e-mail address and the club that came with their name, and a first alias."""
        person = applicant.person
        if applicant.player_id is not None:
            verdict = self._by_id(applicant.player_id)
        else:
            verdict = self._among([] if applicant.namesake else self.named[name_key(person.name)], person)
        if verdict.kind == "known" and (applicant.player_id is None or applicant.new_details):
            (player,) = verdict.players
            player.email, player.club = person.email or player.email, person.club or player.club
            player.alias = player.alias or person.alias
        elif verdict.kind == "new" and not applicant.namesake:
            self._keep_hidden(verdict.players[0])
        return self._taking(verdict)

    def match_sign_up(self, applicant: Applicant, alias: str) -> Verdict:
        """Somebody who signs up changes no record, and learns nothing hidden by trying names."""
        person = applicant.person
        by_alias = [
            each for each in self.named[name_key(alias)] if each.alias and name_key(each.alias) == name_key(alias)
        ]
        same_name = by_alias or [each for each in self.named[name_key(person.name)] if not _hides(each, person.name)]
        in_view = [
            each
            for each in same_name
            if self.scope.league_id or each.pk in self.taken or visible_tournaments_of(each).exists()
        ]
        verdict = self._among([] if applicant.namesake else in_view, person)
        maybe = [
            each for each in in_view if each.pk not in self.taken and self.scope.league_id and not applicant.namesake
        ]
        if verdict.kind == "new" and maybe:
            return Verdict("ambiguous", person, maybe)  # People have several addresses, and change clubs.
        if verdict.kind == "new":
            verdict.players[0].alias = alias
            self._keep_hidden(verdict.players[0])
        return verdict

    def _keep_hidden(self, newcomer: Player) -> None:
        """A name that a known player hides stays hidden, until the desk says whether this is the same person."""
        known = [each for each in self.named[name_key(newcomer.name)] if each.pk in self.directory]
        newcomer.maybe_same_as = next((each for each in known if _hides(each, newcomer.name)), None)
        if newcomer.maybe_same_as and not _hides(newcomer, newcomer.name):
            guests = (gettext("Guest %(number)s") % {"number": number} for number in count(1))
            newcomer.alias = next(guest for guest in guests if not self.named[name_key(guest)])
            self.named[name_key(newcomer.alias)].append(newcomer)

    def _not_taken(self, players: Sequence[Player]) -> list[Player]:
        return [player for player in players if player.pk not in self.taken]

    def _taking(self, verdict: Verdict) -> Verdict:
        for player in verdict.players if verdict.clear else ():
            self.taken.add(player.pk)
            if verdict.kind == "new":
                self.named[name_key(player.name)].append(player)
        return verdict

    def _by_id(self, player_id: str) -> Verdict:
        player = self.directory.get(player_id)
        if player is None or player.erased:
            raise Refusal("unknown_player", _("You have no player with the id %(id)s."), id=player_id)
        return Verdict("entered" if player.pk in self.taken else "known", player.shown, [player])

    def _among(self, same_name: list[Player], person: Person) -> Verdict:
        fitting = [each for each in same_name if each.pk not in self.taken and not contradict(person, each.person)]
        entered = [each for each in same_name if each.pk in self.taken and not told_apart(person, each.person)]
        best = max((agree(person, each.person) for each in fitting + entered), default=None)
        likeliest = [each for each in fitting if agree(person, each.person) == best]
        if entered and not (likeliest and all(agree(person, each.person) != best for each in entered)):
            return Verdict("entered", person, fitting)
        says_which = bool(person.email or person.club)
        if len(fitting) == 1 or (says_which and len(likeliest) == 1):
            return Verdict("known", person, likeliest)
        if fitting and self.scope.league_id:  # elsewhere nothing adds up, so a second record does no harm
            return Verdict("ambiguous", person, fitting)
        return Verdict("new", person, [Player(**self.scope.directory, **vars(person))], self._not_taken(same_name))


def name_keys(player: Player) -> set[str]:
    """Everything that a player is recognised by: each spelling of their name, and their alias."""
    return {name_key(name) for name in [*player.names, player.alias]} - {""}


def _hides(player: Player, name: str) -> bool:
    return bool(player.alias) and name_key(player.alias) != name_key(name)
