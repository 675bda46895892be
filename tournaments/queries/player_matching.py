"""Deciding whether a name belongs to a new player, a known player, or one who is entered already."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import Literal

from django.utils.translation import gettext
from django.utils.translation import gettext_noop as _

from gameplay.rules.refusal import Refusal
from tournaments.formats.names import Person, agree, contradict, is_reordered, name_key, told_apart
from tournaments.formats.short_names import initials, short_forms
from tournaments.models import Entry, League, Player, Tournament
from tournaments.queries.directory import directory_of, visible_tournaments_of
from tournaments.queries.entries import EntriesById


@dataclass(frozen=True)
class Applicant:
    """Somebody who is to be entered in a tournament or added to a league."""

    person: Person
    namesake: bool = False  # They are not the same person as anybody who already has this name.
    player_id: str | None = None  # The id of a known player, in which case `person` is ignored.
    new_details: bool = False  # That known player takes the address and the club of `person` after all.


@dataclass(frozen=True)
class Verdict:
    """The outcome of matching an applicant against the known players."""

    kind: Literal["new", "known", "entered", "ambiguous"]
    person: Person
    players: Sequence[Player] = ()  # The player to enter, who is unsaved if new, or the players to choose from.
    similar: Sequence[Player] = ()  # For somebody new, the known players of that name with another club or address.
    name_reordered: bool = False  # The known player's record has the name's words in another order.

    @property
    def clear(self) -> bool:
        return self.kind in ("new", "known")


class PlayerMatcher:
    """Matches applicants to known players. It remembers its earlier matches, so it also notices repeats in a list."""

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
        """Match one applicant.

        A known player takes the e-mail address and the club that came with their name, and the alias if they have none.
        """
        person = applicant.person
        if applicant.player_id is not None:
            verdict = self._by_id(applicant.player_id)
            verdict = replace(verdict, person=replace(verdict.person, category=person.category))
        else:
            verdict = self._match_among([] if applicant.namesake else self.named[name_key(person.name)], person)
        if verdict.kind == "known" and (applicant.player_id is None or applicant.new_details):
            (player,) = verdict.players
            player.email, player.club = person.email or player.email, person.club or player.club
            player.alias = player.alias or person.alias
        elif verdict.kind == "new":
            (player,) = verdict.players
            # A second record may be the same child's, in a new class.
            player.surname_hidden = any(each.surname_hidden for each in self.named[name_key(person.name)])
            if not applicant.namesake:
                self._keep_hidden(player, self._known_as(player.name))
        if verdict.kind == "known":
            verdict = replace(verdict, name_reordered=is_reordered(person.name, verdict.players[0].name))
        return self._mark_taken(verdict)

    def match_sign_up(self, applicant: Applicant, alias: str) -> Verdict:
        """Match somebody who signs up. They must not change a record, or learn anything hidden by trying names."""
        person = applicant.person
        by_alias = [each for each in self.named[name_key(alias)] if _is_shown_as(each, alias)]
        same_name = by_alias or [each for each in self.named[name_key(person.name)] if self._is_public(each, person)]
        in_view = [
            each
            for each in same_name
            if self.scope.league_id or each.pk in self.taken or visible_tournaments_of(each).exists()
        ]
        verdict = self._match_among([] if applicant.namesake else in_view, person)
        maybe = [
            each for each in in_view if each.pk not in self.taken and self.scope.league_id and not applicant.namesake
        ]
        if verdict.kind == "new" and maybe:
            return Verdict("ambiguous", person, maybe)  # People have several addresses, and change clubs.
        if verdict.kind == "new":
            verdict.players[0].alias = alias
            # A guest alias would tell whoever had guessed a hidden surname that they were right.
            known = [each for each in self._known_as(person.name) if not each.surname_hidden]
            self._keep_hidden(verdict.players[0], known)
            self._note_hidden_namesake(verdict.players[0])
        return verdict

    def _is_public(self, player: Player, typed: Person) -> bool:
        """Whether sign-up may admit that it knows this player by the name that was typed."""
        return not (self._hides_surname(player) or _hides(player, typed.name))

    def _hides_surname(self, player: Player) -> bool:
        return player.surname_hidden or (isinstance(self.scope, Tournament) and self.scope.short_names)

    def _note_hidden_namesake(self, newcomer: Player) -> None:
        """Have the desk asked whether a newcomer is the known player of that name, whom sign-up could not offer."""
        hidden = [each for each in self.named[name_key(newcomer.name)] if self._hides_surname(each)]
        newcomer.maybe_same_as = newcomer.maybe_same_as or next(iter(hidden), None)

    def _known_as(self, name: str) -> list[Player]:
        return [each for each in self.named[name_key(name)] if each.pk in self.directory]

    def _keep_hidden(self, newcomer: Player, known: list[Player]) -> None:
        """Give a newcomer a guest alias if one of `known` hides the same name behind an alias.

        The name stays hidden until the desk says whether they are the same person.
        """
        newcomer.maybe_same_as = next((each for each in known if _hides(each, newcomer.name)), None)
        if newcomer.maybe_same_as and not _hides(newcomer, newcomer.name):
            guests = (gettext("Guest %(number)s") % {"number": number} for number in count(1))
            newcomer.alias = next(guest for guest in guests if not self.named[name_key(guest)])
            self.named[name_key(newcomer.alias)].append(newcomer)

    def _not_taken(self, players: Sequence[Player]) -> list[Player]:
        return [player for player in players if player.pk not in self.taken]

    def _mark_taken(self, verdict: Verdict) -> Verdict:
        if not verdict.clear:
            return verdict
        for player in verdict.players:
            self.taken.add(player.pk)
            if verdict.kind == "new":
                self.named[name_key(player.name)].append(player)
        return verdict

    def _by_id(self, player_id: str) -> Verdict:
        player = self.directory.get(player_id)
        if player is None or player.erased:
            raise Refusal("unknown_player", _("You have no player with the id %(id)s."), id=player_id)
        return Verdict("entered" if player.pk in self.taken else "known", player.shown, [player])

    def _match_among(self, same_name: list[Player], person: Person) -> Verdict:
        fitting = [each for each in same_name if each.pk not in self.taken and not contradict(person, each.person)]
        entered = [each for each in same_name if each.pk in self.taken and not told_apart(person, each.person)]
        best = max((agree(person, each.person) for each in fitting + entered), default=None)
        likeliest = [each for each in fitting if agree(person, each.person) == best]
        if entered and not (likeliest and all(agree(person, each.person) != best for each in entered)):
            return Verdict("entered", person, fitting)
        has_details = bool(person.email or person.club)
        if len(fitting) == 1 or (has_details and len(likeliest) == 1):
            return Verdict("known", person, likeliest)
        # Outside a league no results are added up, so a second record does no harm.
        if fitting and self.scope.league_id:
            return Verdict("ambiguous", person, fitting)
        details = {part: value for part, value in vars(person).items() if part != "category"}
        newcomer = Player(**self.scope.directory, **details)
        return Verdict("new", person, [newcomer], self._not_taken(same_name))


def name_keys(player: Player) -> set[str]:
    """Everything that a player is recognised by: each spelling of their name, and their alias."""
    return {name_key(name) for name in [*player.names, player.alias]} - {""}


def entries_shown_as(entries_by_id: EntriesById, name: str) -> list[Entry]:
    """Return the entries that this name could belong to, going by what the public sees.

    A hidden child fits any name with their short form, so the right surname finds no more than a wrong one.
    """
    shortened = {name_key(form) for form in (name, initials(name), *short_forms(name).values())}

    def fits(player: Player) -> bool:
        if player.surname_hidden:
            return name_key(player.shown.name) in shortened
        return name_key(name) in name_keys(player) and not _hides(player, name)

    return [entry for entry in entries_by_id.values() if fits(entry.player)]


def _is_shown_as(player: Player, alias: str) -> bool:
    """Whether everybody sees the player under this alias, which they do not if it holds a hidden surname."""
    return bool(player.alias) and name_key(player.alias) == name_key(alias) == name_key(player.shown.name)


def _hides(player: Player, name: str) -> bool:
    return bool(player.alias) and name_key(player.alias) != name_key(name)
