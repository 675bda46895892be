from functools import partial

from django.urls import URLPattern, URLResolver, include, path
from drf_spectacular.renderers import OpenApiJsonRenderer2, OpenApiYamlRenderer
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView

from tournaments.accounts.permissions import Role
from tournaments.actions.open_play.queue import close, join, leave
from tournaments.actions.open_play.tables import cancel_game
from tournaments.actions.registration import fees, rulings
from tournaments.actions.registration.attendance import check_in, check_out, leave_early
from tournaments.actions.registration.attendance import withdraw as withdraw_entry
from tournaments.actions.registration.entries import drop, rejoin, renew_link, sit_out
from tournaments.actions.registration.erasure import erase
from tournaments.actions.registration.players import merge, release
from tournaments.actions.registration.short_names import show_surnames
from tournaments.actions.registration.warnings import withdraw as withdraw_warning
from tournaments.actions.results import conflicts, player_reports, referee_calls
from tournaments.actions.rounds import clock, reseating
from tournaments.actions.rounds.rounds import publish, redraw, unpublish
from tournaments.actions.setup.referees import assign, divide_tables, revoke_link, set_head
from tournaments.actions.setup.regular_referees import end_regular, make_regular
from tournaments.actions.setup.streams import renew_key
from tournaments.api import (
    attendance,
    entries,
    files,
    games,
    leagues,
    players,
    queue,
    referees,
    rounds,
    seasons,
    short_names,
    stages,
    standings,
    tables,
    tournaments,
    webhooks,
)
from tournaments.api.action_views import action_view
from tournaments.api.reports import (
    CallsView,
    GameReportView,
    GameVersionsView,
    ReportAnswerSerializer,
    UseConflictRequestSerializer,
    VersionsView,
)
from tournaments.api.streams import StreamView
from tournaments.api.warnings import EntryWarningsView, WarningsView
from tournaments.leagues.actions.leagues import dismiss, renew_code, revoke
from tournaments.leagues.actions.seasons import use_as_template
from tournaments.online.actions import moves
from tournaments.online.actions.no_shows import unseat_no_show
from tournaments.runtime.pools import slow
from tournaments.webhooks.actions import resend

one_round = [
    path("", rounds.RoundDetailView.as_view()),
    path("publish/", action_view(publish, "round", "Publish a draft.")),
    path("close-queue/", action_view(close, "round", "End open play now. The tables in play finish.")),
    path("redraw/", action_view(redraw, "round", "Have a draft drawn again.")),
    path("withdraw/", action_view(unpublish, "round", "Turn the latest round back into a draft, if it has no result.")),
    path(
        "swap/",
        action_view(
            reseating.swap, "round", "Swap two players whose tables have not started.", rounds.SwapRequestSerializer
        ),
    ),
    path(
        "seat/",
        action_view(reseating.seat, "round", "Seat a player at a table that has room.", rounds.SeatRequestSerializer),
    ),
    path(
        "unseat/",
        action_view(reseating.unseat, "round", "Take a player out of this round.", rounds.UnseatRequestSerializer),
    ),
    path(
        "clock/",
        action_view(
            clock.operate, "round", "Start, pause, resume, extend or remove the clock.", rounds.ClockOperationSerializer
        ),
    ),
]
one_tournament: list[URLPattern | URLResolver] = [
    path("", tournaments.TournamentDetailView.as_view()),
    path("stages/<number:stage>/", stages.StageDetailView.as_view()),
    path("stages/", stages.StagesView.as_view()),
    path("entries/", entries.EntriesView.as_view()),
    path("rounds/", rounds.RoundsView.as_view()),
    path("rounds/<number:round>/", include(one_round)),
    path("queue/", queue.QueueView.as_view()),
    path("matches/", queue.MatchesView.as_view()),
    path("schedule/", rounds.ScheduleView.as_view()),
    path("standings/", standings.StandingsView.as_view()),
    path("teams/", standings.TeamsView.as_view()),
    path("versions/", VersionsView.as_view()),
    path("calls/", CallsView.as_view()),
    path("warnings/", WarningsView.as_view()),
    path("stream/", StreamView.as_view()),
    path("stream/new-key/", action_view(renew_key, "tournament", "Give the stream overlay a new address.")),
    path("audit/", tournaments.AuditView.as_view()),
    path("referee-links/", referees.LinksView.as_view()),
    path("webhooks/", webhooks.WebhooksView.as_view()),
    path("sign-up/", attendance.SignUpsView.as_view()),
    path(
        "withdraw/",
        action_view(withdraw_entry, "tournament", "As a player, withdraw before you are drawn.", role=Role.PUBLIC),
    ),
    path(
        "divide-tables/",
        action_view(divide_tables, "tournament", "Share the tables among referees.", referees.DivisionSerializer),
    ),
    path("use-as-template/", action_view(use_as_template, "tournament", "Copy its settings to its season's template.")),
    path("check-in-code/", attendance.CheckInCodeView.as_view()),
    path("short-names/", short_names.ShortNamesView.as_view()),
    path("show-surnames/", action_view(show_surnames, "tournament", "Show the surnames that no tournament hides now.")),
    path("roster/", files.RosterView.as_view()),
    path("entries.<sheet:kind>", files.entries_sheet, name="entries-sheet"),
    path("results.<sheet:kind>", files.results_sheet, name="results-sheet"),
    path("standings.<sheet:kind>", files.standings_sheet, name="standings-sheet"),
    path("teams.<sheet:kind>", files.teams_sheet, name="teams-sheet"),
    path("export.json", slow(files.ExportView.as_view()), name="export"),
]
one_league = [
    path("", leagues.LeagueDetailView.as_view()),
    path("seasons/", seasons.SeasonsView.as_view()),
    path("tournaments/", leagues.LeagueTournamentsView.as_view()),
    path("players/", players.DirectoryView.as_view()),
    path("ratings/", leagues.RatingsView.as_view()),
    path("ratings.<sheet:kind>", files.ratings_sheet, name="ratings-sheet"),
    path("audit/", leagues.LeagueAuditView.as_view()),
    path("code/", leagues.CodeView.as_view()),
    path("new-code/", action_view(renew_code, "league", "Replace the printed code by a new one.")),
    path("webhooks/", webhooks.WebhooksView.as_view()),
    path("organisers/", leagues.OrganisersView.as_view()),
    path("invitations/", leagues.InvitationsView.as_view()),
    path("dismiss/", action_view(dismiss, "league", "Remove a co-organiser, or leave.", leagues.UsernameSerializer)),
]
one_season = [
    path("", seasons.SeasonDetailView.as_view()),
    path("template/", seasons.SeasonTemplateView.as_view()),
    path("standings/", seasons.SeasonStandingsView.as_view()),
    path("standings.<sheet:kind>", files.season_sheet, name="season-sheet"),
    path("tournaments/", seasons.NightsView.as_view()),
    path("final/", seasons.FinalsView.as_view()),
    path("adopt/", seasons.AdoptionsView.as_view()),
]
one_player = [
    path("", players.PlayerDetailView.as_view()),
    path("data/", players.PersonalDataView.as_view(), name="personal-data"),
    path("claim-link/", players.ClaimLinkView.as_view()),
    path("merge/", action_view(merge, "player", "Take over a duplicate's results.", players.MergeRequestSerializer)),
    path("release/", action_view(release, "player", "Part the record from its account.", role=Role.PUBLIC)),
    path("erase/", action_view(erase, "player", "Erase the person, for good. Their results stay.", role=Role.PUBLIC)),
]
one_entry = [
    path("", entries.EntryDetailView.as_view()),
    path("drop/", action_view(drop, "entry", "Leave a player out of all further draws.")),
    path("rejoin/", action_view(rejoin, "entry", "Bring a player back.")),
    path("check-in/", action_view(check_in, "entry", "Check in, also from the waiting list.", role=Role.REFEREE)),
    path("check-out/", action_view(check_out, "entry", "Take a check-in back.", role=Role.REFEREE)),
    path("leave/", action_view(leave_early, "entry", "As that player, leave early.", role=Role.PUBLIC)),
    path("queue/", action_view(join, "entry", "As that player or staff, join the queue.", role=Role.PUBLIC)),
    path("leave-queue/", action_view(leave, "entry", "As that player or staff, take a break.", role=Role.PUBLIC)),
    path("paid/", action_view(fees.mark_paid, "entry", "Note that the fee is paid.", role=Role.REFEREE)),
    path("unpaid/", action_view(fees.mark_unpaid, "entry", "Take a payment back.", role=Role.REFEREE)),
    path("sit-out/", action_view(sit_out, "entry", "Leave a player out of the next round only.")),
    path("sit-in/", action_view(partial(sit_out, out=False), "entry", "Take a sit-out back.")),
    path("bye/", action_view(rulings.award_bye, "entry", "Award a bye, worth a win, in the next round.")),
    path("no-bye/", action_view(partial(rulings.award_bye, awarded=False), "entry", "Take an awarded bye back.")),
    path(
        "adjust/",
        action_view(
            rulings.adjust,
            "entry",
            "Add or deduct points in this stage.",
            entries.PointsRulingSerializer,
            Role.HEAD_REFEREE,
        ),
    ),
    path(
        "disqualify/",
        action_view(
            rulings.disqualify,
            "entry",
            "Disqualify a player. `reinstate` undoes it.",
            entries.RulingSerializer,
            Role.HEAD_REFEREE,
        ),
    ),
    path(
        "reinstate/", action_view(rulings.reinstate, "entry", "Take a disqualification back.", role=Role.HEAD_REFEREE)
    ),
    path("warnings/", EntryWarningsView.as_view()),
    path("new-link/", action_view(renew_link, "entry", "Replace the personal link by a new one.")),
    path("replace/", action_view(rulings.replace, "entry", "Give a departed qualifier's place to the next in line.")),
]
one_game = [
    path("", games.GameDetailView.as_view()),
    path("events/", games.EventsView.as_view()),
    path("versions/", GameVersionsView.as_view()),
    path(
        "online/",
        action_view(moves.mark, "game", "Have this table played online, or not.", tables.OnlineRequestSerializer),
    ),
    path(
        "no-show/",
        action_view(
            unseat_no_show,
            "game",
            "Replace a missing player in open play, or play without them at an online table.",
            rounds.UnseatRequestSerializer,
            role=Role.REFEREE,
        ),
    ),
    path("cancel/", action_view(cancel_game, "game", "In open play, cancel a game with no result.", role=Role.REFEREE)),
    path("log/", files.GameLogView.as_view()),
    path("report/", GameReportView.as_view()),
    path(
        "confirm/",
        action_view(
            player_reports.confirm,
            "game",
            "As a player, confirm another's report.",
            ReportAnswerSerializer,
            role=Role.PUBLIC,
        ),
    ),
    path(
        "dispute/",
        action_view(
            player_reports.dispute,
            "game",
            "As a player, dispute another's report.",
            ReportAnswerSerializer,
            role=Role.PUBLIC,
        ),
    ),
    path(
        "call/",
        action_view(referee_calls.call_referee, "game", "As a player, call a referee to your table.", role=Role.PUBLIC),
    ),
]
schema = SpectacularAPIView.as_view(renderer_classes=[OpenApiJsonRenderer2, OpenApiYamlRenderer])

urlpatterns = [
    path("tournaments/", tournaments.TournamentsView.as_view()),
    path("tournaments/<id:tournament>/", include(one_tournament)),
    path("entries/<id:entry>/", include(one_entry)),
    path("games/<id:game>/", include(one_game)),
    path(
        "versions/<id:version>/use/",
        action_view(conflicts.use, "version", "Make a version count.", UseConflictRequestSerializer, Role.HEAD_REFEREE),
    ),
    path(
        "versions/<id:version>/set-aside/",
        action_view(conflicts.set_aside, "version", "Set a version aside.", role=Role.HEAD_REFEREE),
    ),
    path(
        "warnings/<id:warning>/withdraw/",
        action_view(withdraw_warning, "warning", "Withdraw a mistaken warning.", role=Role.REFEREE),
    ),
    path(
        "calls/<id:call>/pass-up/",
        action_view(referee_calls.pass_up, "call", "Pass a call to the head referees and the desk.", role=Role.REFEREE),
    ),
    path(
        "calls/<id:call>/answer/",
        action_view(referee_calls.answer, "call", "Mark a call as answered.", role=Role.REFEREE),
    ),
    path(
        "referees/<id:referee>/assign/",
        action_view(assign, "referee", "Set a referee's tables.", referees.AssignmentSerializer),
    ),
    path(
        "referees/<id:referee>/regular/",
        action_view(make_regular, "referee", "Admit a referee to the league's other nights."),
    ),
    path(
        "referees/<id:referee>/not-regular/",
        action_view(end_regular, "referee", "Shut a referee out of the other nights."),
    ),
    path("referees/<id:referee>/head/", action_view(set_head, "referee", "Appoint a head referee.")),
    path(
        "referees/<id:referee>/not-head/",
        action_view(partial(set_head, head=False), "referee", "Make a head referee an ordinary one again."),
    ),
    path("tables/", tables.TablesView.as_view()),
    path("tables/<id:game>/", tables.TableDetailView.as_view()),
    path("tables/<id:game>/seats/", tables.SeatsView.as_view()),
    path("tables/<id:game>/bots/", tables.BotsView.as_view()),
    path("tables/<id:game>/rematch/", tables.RematchView.as_view()),
    path("imports/", slow(files.ImportsView.as_view())),
    path("leagues/", leagues.LeaguesView.as_view()),
    path("leagues/<id:league>/", include(one_league)),
    path("seasons/<id:season>/", include(one_season)),
    path("invitations/<id:invitation>/revoke/", action_view(revoke, "invitation", "Revoke an invitation.")),
    path("", include("tournaments.api.circuit_urls")),
    path("acceptances/", leagues.AcceptancesView.as_view()),
    path("players/", players.PlayersView.as_view()),
    path("players/<id:player>/", include(one_player)),
    path("claims/", players.ClaimsView.as_view()),
    path("check-ins/", attendance.CheckInsView.as_view()),
    path("referees/", referees.RefereesView.as_view()),
    path("referee-links/<id:link>/revoke/", action_view(revoke_link, "link", "Shut out all who joined by a link.")),
    path("webhooks/<id:webhook>/", webhooks.WebhookDetailView.as_view()),
    path("webhooks/<id:webhook>/test/", webhooks.WebhookTestView.as_view()),
    path("webhooks/<id:webhook>/deliveries/", webhooks.DeliveriesView.as_view()),
    path("deliveries/<id:delivery>/resend/", action_view(resend, "delivery", "Send a webhook's delivery again.")),
    path("presets/", slow(stages.PresetsView.as_view())),
    path("demo/", slow(tournaments.DemoView.as_view())),
    path("schema/", slow(schema), name="schema"),
    path("docs/", SpectacularSwaggerSplitView.as_view(template_name="api-reference.html"), name="api-docs"),
]
