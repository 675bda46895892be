"""What happens to a circuit. Its history names no member league or player, since either may be hidden later."""

from tournaments.events.leagues import LeagueEvent, NamedEvent


class LeagueInvited(LeagueEvent):
    action = "league_invited"


class MemberJoined(LeagueEvent):
    action = "member_joined"


class MemberLeft(LeagueEvent):
    action = "member_left"


class MemberPlacesChanged(LeagueEvent):
    action = "member_places_changed"


class NightWeighted(LeagueEvent):
    action = "night_weighted"


class SuggestionAnswered(LeagueEvent):
    action = "suggestion_answered"


class AnswerUndone(LeagueEvent):
    action = "answer_undone"


class PlaceDeclined(LeagueEvent):
    action = "place_declined"


class DeclineUndone(LeagueEvent):
    action = "decline_undone"


# These go in the member league's history.
class JoinedCircuit(NamedEvent):
    action = "joined_circuit"


class LeftCircuit(NamedEvent):
    action = "left_circuit"


class RemovedFromCircuit(NamedEvent):
    action = "removed_from_circuit"
