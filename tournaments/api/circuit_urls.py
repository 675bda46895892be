from django.urls import URLPattern, URLResolver, include, path

from tournaments.accounts.permissions import Role
from tournaments.api import account
from tournaments.api import circuits as api
from tournaments.api.action_views import action_view
from tournaments.circuits.actions import circuits, finals, links, members

one_circuit = [
    path("", api.CircuitDetailView.as_view()),
    path("standings/", api.CircuitStandingsView.as_view()),
    path("nights/", api.CircuitNightsView.as_view()),
    path("invitations/", api.CircuitInvitationsView.as_view()),
    path("suggestions/", api.CircuitSuggestionsView.as_view()),
    path("links/", api.CircuitLinksView.as_view()),
    path("final/", api.CircuitFinalView.as_view()),
    path(
        "revoke-invitation/",
        action_view(members.revoke, "circuit", "Revoke a league's invitation.", api.InvitationChoiceSerializer),
    ),
    path("remove-member/", action_view(members.remove, "circuit", "Remove a league.", api.MemberChoiceSerializer)),
    path(
        "member-places/",
        action_view(members.set_places, "circuit", "Set one league's qualifying places.", api.MemberPlacesSerializer),
    ),
    path("night-weight/", action_view(circuits.set_weight, "circuit", "Weight a night.", api.NightWeightSerializer)),
    path("unlink/", action_view(links.undo, "circuit", "Undo the answer to a suggestion.", api.LinkChoiceSerializer)),
    path(
        "decline/",
        action_view(finals.decline, "circuit", "Decline a place in the final.", api.RowChoiceSerializer, Role.PUBLIC),
    ),
    path(
        "undo-decline/",
        action_view(
            finals.undo_decline, "circuit", "Take a declined place back.", api.RowChoiceSerializer, Role.PUBLIC
        ),
    ),
]
urlpatterns: list[URLPattern | URLResolver] = [
    path("circuits/", api.CircuitsView.as_view()),
    path("circuits/<id:circuit>/", include(one_circuit)),
    path("leagues/<id:league>/circuits/", api.LeagueCircuitsView.as_view()),
    path(
        "leagues/<id:league>/leave-circuit/",
        action_view(members.leave, "league", "Leave a circuit.", api.CircuitChoiceSerializer),
    ),
    path("account/results/", account.AccountResultsView.as_view()),
]
