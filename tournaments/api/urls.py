from functools import partial

from django.urls import URLPattern, URLResolver, include, path
from drf_spectacular.renderers import OpenApiJsonRenderer2, OpenApiYamlRenderer
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView

from tournaments.actions import clock, floor, online, reseating, rulings, versions
from tournaments.actions.attendance import check_in, check_out
from tournaments.actions.attendance import withdraw as withdraw_entry
from tournaments.actions.entries import drop, rejoin, sit_out
from tournaments.actions.erasure import erase
from tournaments.actions.leagues import dismiss, revoke
from tournaments.actions.players import merge, release
from tournaments.actions.referees import assign, revoke_link
from tournaments.actions.rounds import publish, redraw, withdraw
from tournaments.api import (
    attendance,
    entries,
    files,
    games,
    leagues,
    players,
    referees,
    rounds,
    seasons,
    stages,
    standings,
    tables,
    tournaments,
)
from tournaments.api.endpoint import deed
from tournaments.api.entries import entry_action
from tournaments.api.floor import Answering, Calls, GameReport, GameVersions, Using, Versions
from tournaments.api.rounds import round_action
from tournaments.permissions import Role
from tournaments.pools import slow

one_round = [
    path("", rounds.OneRound.as_view()),
    path("publish/", round_action(publish, "Publish a draft.")),
    path("redraw/", round_action(redraw, "Have a draft drawn again.")),
    path("withdraw/", round_action(withdraw, "Turn the latest round back into a draft, if it has no result.")),
    path("swap/", round_action(reseating.swap, "Swap two players whose tables have not started.", rounds.Swap)),
    path("seat/", round_action(reseating.seat, "Seat a player at a table that has room.", rounds.Seating)),
    path("unseat/", round_action(reseating.unseat, "Take a player out of this round.", rounds.Unseating)),
    path(
        "clock/",
        round_action(clock.operate, "Start, pause, resume, extend or remove it.", rounds.ClockOperation),
    ),
]
one_tournament: list[URLPattern | URLResolver] = [
    path("", tournaments.OneTournament.as_view()),
    path("stages/<number:stage>/", stages.OneStage.as_view()),
    path("stages/", stages.Stages.as_view()),
    path("entries/", entries.Entries.as_view()),
    path("rounds/", rounds.Rounds.as_view()),
    path("rounds/<number:round>/", include(one_round)),
    path("schedule/", rounds.Schedule.as_view()),
    path("standings/", standings.Standings.as_view()),
    path("versions/", Versions.as_view()),
    path("calls/", Calls.as_view()),
    path("audit/", tournaments.Audit.as_view()),
    path("referee-links/", referees.Links.as_view()),
    path("sign-up/", attendance.SignUps.as_view()),
    path("withdraw/", deed(withdraw_entry, "tournament", Role.PUBLIC, "As a player, withdraw before you are drawn.")),
    path("check-in-code/", attendance.CheckInCode.as_view()),
    path("roster/", files.Roster.as_view()),
    path("entries.<sheet:kind>", files.entries_sheet, name="entries-sheet"),
    path("results.<sheet:kind>", files.results_sheet, name="results-sheet"),
    path("standings.<sheet:kind>", files.standings_sheet, name="standings-sheet"),
    path("export.json", slow(files.Export.as_view()), name="export"),
]
one_league = [
    path("", leagues.OneLeague.as_view()),
    path("seasons/", seasons.Seasons.as_view()),
    path("tournaments/", leagues.LeagueTournaments.as_view()),
    path("players/", players.Directory.as_view()),
    path("ratings/", leagues.Ratings.as_view()),
    path("ratings.<sheet:kind>", files.ratings_sheet, name="ratings-sheet"),
    path("organisers/", leagues.Organisers.as_view()),
    path("invitations/", leagues.Invitations.as_view()),
    path("dismiss/", deed(dismiss, "league", Role.ORGANISER, "Remove a co-organiser, or leave.", leagues.Organiser)),
]
one_season = [
    path("", seasons.OneSeason.as_view()),
    path("template/", seasons.SeasonTemplate.as_view()),
    path("standings/", seasons.SeasonStandings.as_view()),
    path("standings.<sheet:kind>", files.season_sheet, name="season-sheet"),
    path("tournaments/", seasons.Nights.as_view()),
    path("final/", seasons.Finals.as_view()),
    path("adopt/", seasons.Adoptions.as_view()),
]
one_player = [
    path("", players.OnePlayer.as_view()),
    path("data/", players.PersonalData.as_view(), name="personal-data"),
    path("claim-link/", players.ClaimLink.as_view()),
    path("merge/", deed(merge, "player", Role.ORGANISER, "Take over a duplicate's results.", players.Merging)),
    path("release/", deed(release, "player", Role.PUBLIC, "Part the record from its account.")),
    path("erase/", deed(erase, "player", Role.PUBLIC, "Erase the person, for good. Their results stay.")),
]
one_entry = [
    path("", entries.OneEntry.as_view()),
    path("drop/", entry_action(drop, "Leave a player out of all further draws.")),
    path("rejoin/", entry_action(rejoin, "Bring a player back.")),
    path("check-in/", entry_action(check_in, "Check in, also from the waiting list.", role=Role.REFEREE)),
    path("check-out/", entry_action(check_out, "Take a check-in back.", role=Role.REFEREE)),
    path("sit-out/", entry_action(sit_out, "Leave a player out of the next round only.")),
    path("sit-in/", entry_action(partial(sit_out, out=False), "Take a sit-out back.")),
    path("bye/", entry_action(rulings.award_bye, "Award a bye, worth a win, in the next round.")),
    path("no-bye/", entry_action(partial(rulings.award_bye, awarded=False), "Take an awarded bye back.")),
    path("adjust/", entry_action(rulings.adjust, "Add or deduct points in this stage.", entries.PointsRuling)),
    path("disqualify/", entry_action(rulings.disqualify, "Disqualify; `rejoin` undoes it.", entries.Ruling)),
    path("new-link/", entry_action(floor.renew_link, "Replace the personal link by a new one.")),
    path("replace/", entry_action(rulings.replace, "Give a departed qualifier's place to the next in line.")),
]
one_game = [
    path("", games.OneGame.as_view()),
    path("events/", games.Events.as_view()),
    path("versions/", GameVersions.as_view()),
    path(
        "online/", deed(online.mark, "game", Role.ORGANISER, "Have this table played online, or not.", tables.Marking)
    ),
    path("log/", files.GameLog.as_view()),
    path("report/", GameReport.as_view()),
    path("confirm/", deed(floor.confirm, "game", Role.PUBLIC, "As a player, confirm another's report.", Answering)),
    path("dispute/", deed(floor.dispute, "game", Role.PUBLIC, "As a player, dispute another's report.", Answering)),
    path("call/", deed(floor.call_referee, "game", Role.PUBLIC, "As a player, call a referee to your table.")),
]
schema = SpectacularAPIView.as_view(renderer_classes=[OpenApiJsonRenderer2, OpenApiYamlRenderer])

urlpatterns = [
    path("tournaments/", tournaments.Tournaments.as_view()),
    path("tournaments/<id:tournament>/", include(one_tournament)),
    path("entries/<id:entry>/", include(one_entry)),
    path("games/<id:game>/", include(one_game)),
    path("versions/<id:version>/use/", deed(versions.use, "version", Role.ORGANISER, "Make it count.", Using)),
    path("versions/<id:version>/set-aside/", deed(versions.set_aside, "version", Role.ORGANISER, "Keep what stands.")),
    path("calls/<id:call>/answer/", deed(floor.answer, "call", Role.REFEREE, "Take it off the staff's screens.")),
    path(
        "referees/<id:referee>/assign/",
        deed(assign, "referee", Role.ORGANISER, "Set their tables.", referees.Assignment),
    ),
    path("tables/", tables.Tables.as_view()),
    path("tables/<id:game>/", tables.OneTable.as_view()),
    path("tables/<id:game>/seats/", tables.Seats.as_view()),
    path("tables/<id:game>/bots/", tables.Bots.as_view()),
    path("tables/<id:game>/rematch/", tables.Rematch.as_view()),
    path("imports/", slow(files.Imports.as_view())),
    path("leagues/", leagues.Leagues.as_view()),
    path("leagues/<id:league>/", include(one_league)),
    path("seasons/<id:season>/", include(one_season)),
    path("invitations/<id:invitation>/revoke/", deed(revoke, "invitation", Role.ORGANISER, "Revoke an invitation.")),
    path("acceptances/", leagues.Acceptances.as_view()),
    path("players/", players.Players.as_view()),
    path("players/<id:player>/", include(one_player)),
    path("claims/", players.Claims.as_view()),
    path("check-ins/", attendance.CheckIns.as_view()),
    path("referees/", referees.Referees.as_view()),
    path(
        "referee-links/<id:link>/revoke/", deed(revoke_link, "link", Role.ORGANISER, "Shut out all who joined by it.")
    ),
    path("presets/", slow(stages.Presets.as_view())),
    path("demo/", slow(tournaments.Demo.as_view())),
    path("schema/", slow(schema), name="schema"),
    path("docs/", SpectacularSwaggerSplitView.as_view(), name="api-docs"),
]
