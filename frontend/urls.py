from functools import partial

from django.contrib.auth.views import LogoutView
from django.urls import URLPattern, URLResolver, include, path

from frontend.forms.desk import PointsRulingForm, RulingForm
from frontend.forms.floor import EntryForm, ReportForm, TablesForm, UseForm
from frontend.forms.league import OrganiserForm
from frontend.forms.online import MarkForm
from frontend.views import (
    account,
    attendance,
    console,
    desk,
    displays,
    entries,
    floor,
    games,
    imports,
    league,
    league_setup,
    online,
    public,
    records,
    setup,
    stage,
)
from frontend.views.desk import round_button
from frontend.views.entries import entry_button
from frontend.views.page import button, deed, embedded
from tournaments.actions import leagues, players, referees, rounds, rulings, versions
from tournaments.actions.attendance import check_in, check_out, let_in
from tournaments.actions.entries import drop, rejoin, remove, sit_out
from tournaments.actions.floor import accept_report, answer, call_referee, confirm, dispute, renew_link
from tournaments.actions.online import mark
from tournaments.actions.reseating import unseat_no_show
from tournaments.permissions import Role

desk_round = [
    path("", desk.desk, name="desk-round"),
    path("publish/", round_button(rounds.publish), name="publish"),
    path("redraw/", round_button(rounds.redraw), name="redraw"),
    path("discard/", round_button(rounds.discard), name="discard"),
    path("withdraw/", desk.withdraw, name="withdraw"),
    path("clock/", desk.operate_clock, name="clock"),
    path("swap/", desk.swap, name="swap"),
    path("seat/", desk.seat, name="seat"),
    path("unseat/", desk.unseat, name="unseat"),
]
at_the_desk: list[URLPattern | URLResolver] = [
    path("", desk.desk, name="desk"),
    path("draw/", desk.draw, name="draw"),
    path("schedule/", desk.schedule, name="schedule"),
    path("rounds/<number:round>/", include(desk_round)),
    path("stages/<number:stage>/rounds/", setup.set_rounds, name="set-rounds"),
    path("stages/", setup.stages, name="stages"),
    path("stages/new/", setup.add_stage, name="add-stage"),
    path("stages/<number:stage>/remove/", setup.remove_stage, name="remove-stage"),
    path("seeds/", entries.seeds, name="seeds"),
    path("players/", entries.players, name="players"),
    path("players/regulars/", entries.enter_regulars, name="enter-regulars"),
    path("players/import/", imports.roster, name="import-roster"),
    path("players/import/confirm/", imports.confirm_roster),
    path("check-in/", attendance.check_in, name="check-in"),
    path("switch/", attendance.switch, name="switch"),
    path("share/", setup.share, name="share"),
    path("share/new/", setup.create_link, name="create-link"),
    path("settings/", setup.settings, name="settings"),
    path("announce/", floor.announce, name="announce"),
    path("queue/", floor.upload_queue, name="upload-queue"),
    path("print/<slug:sheet>/", displays.paper, name="paper"),
    path("history/", setup.history, name="history"),
    path("delete/", setup.delete, name="delete"),
]
one_tournament: list[URLPattern | URLResolver] = [
    path("", public.pairings, name="pairings"),
    path("rounds/<number:round>/", public.pairings, name="round"),
    path("standings/", public.standings, name="standings"),
    path("standings/<number:stage>/", public.standings, name="stage-standings"),
    path("stages/<number:stage>/", stage.stage, name="stage"),
    path("me/", floor.me, name="me"),
    path("sign-up/", attendance.sign_up, name="sign-up"),
    path("withdraw/", button(attendance.withdraw, Role.PUBLIC), name="withdraw-entry"),
    path("embed/standings/", embedded(public.standings), name="embed-standings"),
    path("embed/stages/<number:stage>/", embedded(stage.stage), name="embed-stage"),
    path("live/", games.wall, name="wall"),
    path("screen/", displays.projector, name="projector"),
    path("referee/app.webmanifest", console.manifest, name="manifest"),
    path("about/", public.about, name="about"),
    path("referee/", console.console, name="console"),
    path("referee/<number:round>/", console.console, name="console-round"),
    path("desk/", include(at_the_desk)),
]
one_entry = [
    path("", public.player, name="player"),
    path("edit/", entries.edit, name="edit-entry"),
    path("remove/", entry_button(remove), name="remove-entry"),
    path("drop/", entry_button(drop), name="drop"),
    path("rejoin/", entry_button(rejoin), name="rejoin"),
    path("check-in/", deed(check_in, "entry", Role.REFEREE), name="arrive"),
    path("let-in/", deed(let_in, "entry", Role.REFEREE), name="let-in"),
    path("check-out/", deed(check_out, "entry", Role.REFEREE), name="unarrive"),
    path("sit-out/", entry_button(sit_out), name="sit-out"),
    path("sit-in/", entry_button(partial(sit_out, out=False)), name="sit-in"),
    path("bye/", entry_button(rulings.award_bye), name="bye"),
    path("no-bye/", entry_button(partial(rulings.award_bye, awarded=False)), name="no-bye"),
    path("adjust/", entry_button(rulings.adjust, PointsRulingForm), name="adjust"),
    path("disqualify/", entry_button(rulings.disqualify, RulingForm), name="disqualify"),
    path("new-link/", entry_button(renew_link), name="renew-link"),
    path("same-person/", entries.confirm_same_person, name="same-person"),
    path("namesake/", entries.confirm_namesake, name="namesake"),
    path("show/", button(floor.switch_player, Role.PUBLIC), name="show-entry"),
    path("replace/", entry_button(rulings.replace), name="replace"),
]
one_game = [
    path("", games.game, name="game"),
    path("log.jsonl", games.download, name="download"),
    path("online/", deed(mark, "game", Role.ORGANISER, MarkForm), name="mark-online"),
    path("log/", floor.upload_log, name="upload-log"),
    path("confirm/", deed(confirm, "game", Role.PUBLIC, ReportForm), name="confirm"),
    path("dispute/", deed(dispute, "game", Role.PUBLIC, ReportForm), name="dispute"),
    path("accept-report/", deed(accept_report, "game", Role.REFEREE, ReportForm), name="accept-report"),
    path("no-show/", deed(unseat_no_show, "game", Role.REFEREE, EntryForm), name="no-show"),
    path("call/", deed(call_referee, "game", Role.PUBLIC), name="call"),
]
one_league = [
    path("", league.home, name="league"),
    path("ratings/", league.ratings, name="ratings"),
    path("players/", league.players, name="directory"),
    path("players/import/", imports.roster, name="import-directory"),
    path("players/import/confirm/", imports.confirm_roster),
    path("seasons/new/", league_setup.edit_season, name="new-season"),
    path("settings/", league_setup.settings, name="league-settings"),
    path("invite/", deed(leagues.invite, "league", Role.ORGANISER), name="invite"),
    path("dismiss/", deed(leagues.dismiss, "league", Role.ORGANISER, OrganiserForm), name="dismiss"),
    path("keep-referees/", deed(referees.keep_all, "league", Role.ORGANISER), name="keep-referees"),
    path("delete/", league_setup.delete_league, name="delete-league"),
]
one_season = [
    path("", league.season, name="season"),
    path("embed/", embedded(league.season), name="embed-season"),
    path("settings/", league_setup.edit_season, name="edit-season"),
    path("new/", setup.new, name="new-night"),
    path("adopt/", league_setup.adopt, name="adopt"),
    path("final/", league_setup.final, name="final"),
    path("delete/", league_setup.delete_season, name="delete-season"),
]
one_player = [
    path("", league.profile, name="profile"),
    path("edit/", records.edit, name="record"),
    path("merge/", records.merge, name="merge"),
    path("release/", deed(players.release, "player", Role.PUBLIC), name="release"),
    path("erase/", records.erase, name="erase"),
]
urlpatterns = [
    path("", public.home, name="home"),
    path("rules/", public.rules, name="rules"),
    path("setup/", account.setup, name="setup"),
    path("sign-in/", account.sign_in, name="sign-in"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
    path("join/", account.join, name="join"),
    path("new/", setup.new, name="new"),
    path("demo/", setup.load_demo, name="demo"),
    path("t/<id:tournament>/", include(one_tournament)),
    path("entries/<id:entry>/", include(one_entry)),
    path("games/<id:game>/", include(one_game)),
    path("me/", floor.open_personal_link),
    path("calls/<id:call>/answer/", deed(answer, "call", Role.REFEREE), name="answer"),
    path("versions/<id:version>/use/", deed(versions.use, "version", Role.ORGANISER, UseForm), name="use-version"),
    path("versions/<id:version>/set-aside/", deed(versions.set_aside, "version", Role.ORGANISER), name="set-aside"),
    path("referees/<id:referee>/assign/", deed(referees.assign, "referee", Role.ORGANISER, TablesForm), name="assign"),
    path("referees/<id:referee>/revoke/", deed(referees.revoke, "referee", Role.ORGANISER), name="revoke-referee"),
    path("turns.js", console.turns, name="turns"),
    path("service-worker.js", console.service_worker),
    path("referee-links/<id:link>/revoke/", deed(referees.revoke_link, "link", Role.ORGANISER), name="revoke-link"),
    path("words.<slug:code>.js", console.words, name="words"),
    path("language/<slug:code>/", public.choose_language, name="language"),
    path("account/", account.account, name="account"),
    path("password/", account.password, name="password"),
    path("invitation/", account.invitation),
    path("claim/", account.claim, name="claim"),
    path("check-in/", attendance.door),
    path("calendar.ics", league.calendar),
    path("play/", online.new, name="play"),
    path("tables/<id:game>/", online.table, name="table"),
    path("tables/<id:game>/seats/", online.sit, name="sit"),
    path("tables/<id:game>/bots/", button(online.fill, Role.PUBLIC), name="fill"),
    path("tables/<id:game>/rematch/", button(online.rematch, Role.PUBLIC), name="rematch"),
    path("import/", imports.tournament, name="import-tournament"),
    path("leagues/new/", league_setup.new_league, name="new-league"),
    path("leagues/<id:league>/", include(one_league)),
    path("seasons/<id:season>/", include(one_season)),
    path("players/<id:player>/", include(one_player)),
    path("invitations/<id:invitation>/revoke/", deed(leagues.revoke, "invitation", Role.ORGANISER), name="uninvite"),
]
