from django.urls import URLPattern, URLResolver, include, path

from frontend.forms import circuits as forms
from frontend.views.base import action_view
from frontend.views.circuit import pages, setup
from tournaments.accounts.permissions import Role
from tournaments.circuits.actions import circuits, finals, links, members

one_circuit = [
    path("", pages.ranking, name="circuit"),
    path("nights/", pages.nights, name="circuit-nights"),
    path("final/", pages.final, name="circuit-final"),
    path("rules/", setup.rules, name="circuit-rules"),
    path("leagues/", setup.leagues, name="circuit-leagues"),
    path("links/", setup.links, name="circuit-links"),
    path("invite/", action_view(members.invite, "circuit"), name="invite-league"),
    path(
        "revoke-invitation/", action_view(members.revoke, "circuit", form=forms.InvitationForm), name="uninvite-league"
    ),
    path("remove-member/", action_view(members.remove, "circuit", form=forms.MemberForm), name="remove-member"),
    path(
        "member-places/",
        action_view(members.set_places, "circuit", form=forms.MemberPlacesForm, then=setup.say_saved),
        name="member-places",
    ),
    path(
        "night-weight/",
        action_view(circuits.set_weight, "circuit", form=forms.WeightForm, then=setup.say_saved),
        name="night-weight",
    ),
    path("link/", action_view(links.answer, "circuit", form=forms.AnswerForm), name="link-players"),
    path("unlink/", action_view(links.undo, "circuit", form=forms.LinkForm), name="unlink-players"),
    path("decline/", action_view(finals.decline, "circuit", Role.PUBLIC, forms.RowForm), name="decline-place"),
    path("undo-decline/", action_view(finals.undo_decline, "circuit", Role.PUBLIC, forms.RowForm), name="undo-decline"),
]
urlpatterns: list[URLPattern | URLResolver] = [
    path("circuits/new/", setup.new, name="new-circuit"),
    path("circuits/<id:circuit>/", include(one_circuit)),
    path("circuit-invitation/", setup.invitation),
    path(
        "leagues/<id:league>/leave-circuit/",
        action_view(members.leave, "league", form=forms.LeaveForm),
        name="leave-circuit",
    ),
    path("account/results/", pages.own_results, name="own-results"),
]
