from django.urls import URLPattern, URLResolver, include, path

from frontend.forms.results import ReportForm
from frontend.views import logos
from frontend.views.base import action_view, button, embedded
from frontend.views.public import attendance, games, home, personal, push, stage, tournament
from tournaments.accounts.permissions import Role
from tournaments.actions.open_play import queue
from tournaments.actions.registration.attendance import leave_early
from tournaments.actions.results.player_reports import confirm, dispute
from tournaments.actions.results.referee_calls import call_referee

one_tournament = [
    path("", tournament.pairings, name="pairings"),
    path("rounds/<number:round>/", tournament.pairings, name="round"),
    path("standings/", tournament.standings, name="standings"),
    path("standings/<number:stage>/", tournament.standings, name="stage-standings"),
    path("teams/", tournament.teams, name="teams"),
    path("stages/<number:stage>/", stage.stage, name="stage"),
    path("me/", personal.me, name="me"),
    path("me/app.webmanifest", push.manifest, name="my-manifest"),
    path("me/subscribe/", push.subscribe, name="subscribe"),
    path("me/unsubscribe/", push.unsubscribe, name="unsubscribe"),
    path("sign-up/", attendance.sign_up, name="sign-up"),
    path("withdraw/", button(attendance.withdraw, Role.PUBLIC), name="withdraw-entry"),
    path("embed/standings/", embedded(tournament.standings), name="embed-standings"),
    path("embed/teams/", embedded(tournament.teams), name="embed-teams"),
    path("embed/stages/<number:stage>/", embedded(stage.stage), name="embed-stage"),
    path("live/", games.wall, name="wall"),
    path("about/", tournament.about, name="about"),
]
one_game = [
    path("", games.game, name="game"),
    path("log.jsonl", games.download, name="download"),
    path("confirm/", action_view(confirm, "game", Role.PUBLIC, ReportForm), name="confirm"),
    path("dispute/", action_view(dispute, "game", Role.PUBLIC, ReportForm), name="dispute"),
    path("call/", action_view(call_referee, "game", Role.PUBLIC), name="call"),
]
urlpatterns: list[URLPattern | URLResolver] = [
    path("", home.home, name="home"),
    path("rules/", tournament.rules, name="rules"),
    path("language/<slug:code>/", tournament.choose_language, name="language"),
    path("t/<id:tournament>/", include(one_tournament)),
    path("games/<id:game>/", include(one_game)),
    path("entries/<id:entry>/", tournament.player, name="player"),
    path("entries/<id:entry>/show/", button(personal.switch_player, Role.PUBLIC), name="show-entry"),
    path("entries/<id:entry>/leave/", action_view(leave_early, "entry", Role.PUBLIC), name="leave"),
    path("entries/<id:entry>/queue/", action_view(queue.join, "entry", Role.PUBLIC), name="join-queue"),
    path("entries/<id:entry>/leave-queue/", action_view(queue.leave, "entry", Role.PUBLIC), name="leave-queue"),
    path("me/", personal.open_personal_link),
    path("push/worker.js", push.worker),
    path("logos/<id:logo>.webp", logos.logo, {"size": "large"}, name="logo"),
    path("logos/<id:logo>-small.webp", logos.logo, {"size": "small"}, name="small-logo"),
    path("check-in/", attendance.self_check_in),
]
