from functools import partial

from django.urls import path

from frontend.forms.desk import RulingForm
from frontend.forms.results import EntryForm, ReportForm
from frontend.views.base import action_view
from frontend.views.referee import console, queue, rulings
from frontend.views.referee.join import join
from tournaments.accounts.permissions import Role
from tournaments.actions.open_play.tables import cancel_game
from tournaments.actions.registration import fees, warnings
from tournaments.actions.registration.attendance import check_in, check_out, let_in
from tournaments.actions.results.player_reports import accept_report
from tournaments.actions.results.referee_calls import answer, pass_up
from tournaments.online.actions.no_shows import unseat_no_show

referee_action = partial(action_view, role=Role.REFEREE)

urlpatterns = [
    path("join/", join, name="join"),
    path("t/<id:tournament>/referee/", console.console, name="console"),
    path("t/<id:tournament>/referee/<number:round>/", console.console, name="console-round"),
    path("t/<id:tournament>/referee/app.webmanifest", console.manifest, name="manifest"),
    path("t/<id:tournament>/referee/queue/", queue.queue, name="queue"),
    path("t/<id:tournament>/referee/new-game/", queue.add_game, name="add-game"),
    path("t/<id:tournament>/referee/players/", rulings.players, name="referee-players"),
    path("entries/<id:entry>/rulings/", rulings.player, name="rulings"),
    path("entries/<id:entry>/warnings/", referee_action(warnings.warn, "entry", form=RulingForm), name="warn"),
    path("warnings/<id:warning>/withdraw/", referee_action(warnings.withdraw, "warning"), name="withdraw-warning"),
    path("entries/<id:entry>/check-in/", referee_action(check_in, "entry"), name="arrive"),
    path("entries/<id:entry>/paid/", referee_action(fees.mark_paid, "entry"), name="paid"),
    path("entries/<id:entry>/unpaid/", referee_action(fees.mark_unpaid, "entry"), name="unpaid"),
    path("entries/<id:entry>/let-in/", referee_action(let_in, "entry"), name="let-in"),
    path("entries/<id:entry>/check-out/", referee_action(check_out, "entry"), name="unarrive"),
    path(
        "games/<id:game>/accept-report/", referee_action(accept_report, "game", form=ReportForm), name="accept-report"
    ),
    path("games/<id:game>/no-show/", referee_action(unseat_no_show, "game", form=EntryForm), name="no-show"),
    path("games/<id:game>/cancel/", referee_action(cancel_game, "game"), name="cancel-game"),
    path("calls/<id:call>/answer/", referee_action(answer, "call"), name="answer"),
    path("calls/<id:call>/pass-up/", referee_action(pass_up, "call"), name="pass-up"),
    path("turns.js", console.turns, name="turns"),
    path("service-worker.js", console.service_worker),
    path("words.<slug:code>.js", console.words, name="words"),
]
