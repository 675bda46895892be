from django.urls import URLPattern, URLResolver, include, path

from frontend.forms.league import CodeForm, OrganiserForm
from frontend.views import demo, logos
from frontend.views.base import action_view, embedded
from frontend.views.desk import imports
from frontend.views.league import code, history, nights, pages, records, setup
from tournaments.accounts.permissions import Role
from tournaments.actions.registration import players
from tournaments.actions.setup import referees
from tournaments.leagues.actions import leagues

one_league = [
    path("", pages.home, name="league"),
    path("ratings/", pages.ratings, name="ratings"),
    path("players/", pages.players, name="directory"),
    path("players/import/", imports.roster, name="import-directory"),
    path("players/import/confirm/", imports.confirm_roster),
    path("seasons/new/", setup.edit_season, name="new-season"),
    path("settings/", setup.settings, name="league-settings"),
    path("history/", history.history, name="league-history"),
    path("logo/", logos.upload, name="league-logo"),
    path("poster/", code.poster, name="poster"),
    path("code/", action_view(leagues.configure, "league", form=CodeForm), name="configure-code"),
    path("new-code/", action_view(leagues.renew_code, "league"), name="renew-code"),
    path("remove-demo/", demo.remove, name="remove-demo"),
    path("invite/", action_view(leagues.invite, "league"), name="invite"),
    path("dismiss/", action_view(leagues.dismiss, "league", form=OrganiserForm), name="dismiss"),
    path("keep-referees/", action_view(referees.keep_all, "league"), name="keep-referees"),
    path("delete/", setup.delete_league, name="delete-league"),
]
one_season = [
    path("", pages.season, name="season"),
    path("embed/", embedded(pages.season), name="embed-season"),
    path("settings/", setup.edit_season, name="edit-season"),
    path("new/", nights.add, name="new-night"),
    path("dates/", nights.dates, name="dates"),
    path("adopt/", setup.adopt, name="adopt"),
    path("final/", setup.final, name="final"),
    path("delete/", setup.delete_season, name="delete-season"),
]
one_player = [
    path("", pages.profile, name="profile"),
    path("edit/", records.edit, name="record"),
    path("merge/", records.merge, name="merge"),
    path("release/", action_view(players.release, "player", Role.PUBLIC), name="release"),
    path("erase/", records.erase, name="erase"),
]
urlpatterns: list[URLPattern | URLResolver] = [
    path("leagues/new/", setup.new_league, name="new-league"),
    path("leagues/<id:league>/", include(one_league)),
    path("seasons/<id:season>/", include(one_season)),
    path("players/<id:player>/", include(one_player)),
    path("invitations/<id:invitation>/revoke/", action_view(leagues.revoke, "invitation"), name="uninvite"),
    path("t/<id:tournament>/desk/move/", nights.move, name="move"),
    path("tonight/", code.tonight),
    path("calendar.ics", pages.calendar),
]
