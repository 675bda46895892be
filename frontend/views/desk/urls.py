from functools import partial

from django.urls import URLPattern, URLResolver, include, path

from frontend.forms.desk import FeatureForm, PointsRulingForm, RulingForm
from frontend.forms.online import MarkForm
from frontend.forms.results import TablesForm, UseForm
from frontend.views import demo, logos
from frontend.views.base import action_view
from frontend.views.desk import (
    check_in,
    displays,
    entries,
    imports,
    rounds,
    setup,
    short_names,
    stages,
    stream,
    uploads,
)
from tournaments.accounts.permissions import Role
from tournaments.actions.open_play import queue
from tournaments.actions.registration import rulings
from tournaments.actions.registration.entries import drop, rejoin, remove, renew_link, sit_out
from tournaments.actions.registration.short_names import show_surnames
from tournaments.actions.results import conflicts
from tournaments.actions.rounds.rounds import discard, publish, redraw
from tournaments.actions.setup import referees, streams
from tournaments.actions.setup.regular_referees import end_regular, make_regular
from tournaments.online.actions.moves import mark
from tournaments.runtime.pools import slow

one_round = [
    path("", rounds.desk, name="desk-round"),
    path("publish/", action_view(publish, "round", then=rounds.to_the_desk), name="publish"),
    path("redraw/", action_view(redraw, "round", then=rounds.to_the_desk), name="redraw"),
    path("discard/", action_view(discard, "round", then=rounds.to_the_desk), name="discard"),
    path("withdraw/", rounds.withdraw, name="withdraw"),
    path("close-queue/", action_view(queue.close, "round", then=rounds.to_the_desk), name="close-queue"),
    path("clock/", rounds.operate_clock, name="clock"),
    path("swap/", rounds.swap, name="swap"),
    path("seat/", rounds.seat, name="seat"),
    path("unseat/", rounds.unseat, name="unseat"),
]
one_desk: list[URLPattern | URLResolver] = [
    path("", rounds.desk, name="desk"),
    path("draw/", rounds.draw, name="draw"),
    path("schedule/", rounds.schedule, name="schedule"),
    path("rounds/<number:round>/", include(one_round)),
    path("stages/<number:stage>/rounds/", stages.set_rounds, name="set-rounds"),
    path("stages/", stages.stages, name="stages"),
    path("stages/new/", stages.add_stage, name="add-stage"),
    path("stages/<number:stage>/remove/", stages.remove_stage, name="remove-stage"),
    path("seeds/", entries.seeds, name="seeds"),
    path("players/", entries.players, name="players"),
    path("players/regulars/", entries.enter_regulars, name="enter-regulars"),
    path("players/import/", imports.roster, name="import-roster"),
    path("players/import/confirm/", imports.confirm_roster),
    path("short-names/", short_names.review, name="short-names"),
    path("short-names/confirm/", short_names.confirm, name="confirm-short-names"),
    path("show-surnames/", action_view(show_surnames, "tournament"), name="show-surnames"),
    path("check-in/", check_in.check_in, name="check-in"),
    path("switch/", check_in.switch, name="switch"),
    path("share/", setup.share, name="share"),
    path("share/new/", setup.create_link, name="create-link"),
    path("settings/", setup.settings, name="settings"),
    path("logo/", logos.upload, name="tournament-logo"),
    path("divide-tables/", setup.divide_tables, name="divide-tables"),
    path("announce/", rounds.announce, name="announce"),
    path("queue/", uploads.upload_queue, name="upload-queue"),
    path("print/<slug:sheet>/", displays.paper, name="paper"),
    path("stream/", stream.controls, name="stream"),
    path("stream/feature/", action_view(streams.feature, "tournament", form=FeatureForm), name="feature"),
    path("stream/new-key/", action_view(streams.renew_key, "tournament"), name="renew-stream-key"),
    path("stream/stop/", action_view(streams.stop, "tournament"), name="stop-stream"),
    path("history/", setup.history, name="history"),
    path("delete/", setup.delete, name="delete"),
]
ruling = partial(action_view, on="entry", role=Role.HEAD_REFEREE, then=entries.show_ruling)
one_entry = [
    path("edit/", entries.edit, name="edit-entry"),
    path("remove/", action_view(remove, "entry"), name="remove-entry"),
    path("drop/", action_view(drop, "entry"), name="drop"),
    path("rejoin/", action_view(rejoin, "entry"), name="rejoin"),
    path("sit-out/", action_view(sit_out, "entry"), name="sit-out"),
    path("sit-in/", action_view(partial(sit_out, out=False), "entry"), name="sit-in"),
    path("bye/", action_view(rulings.award_bye, "entry"), name="bye"),
    path("no-bye/", action_view(partial(rulings.award_bye, awarded=False), "entry"), name="no-bye"),
    path("adjust/", ruling(rulings.adjust, form=PointsRulingForm), name="adjust"),
    path("disqualify/", ruling(rulings.disqualify, form=RulingForm), name="disqualify"),
    path("reinstate/", action_view(rulings.reinstate, "entry", Role.HEAD_REFEREE), name="reinstate"),
    path("new-link/", action_view(renew_link, "entry"), name="renew-link"),
    path("same-person/", entries.confirm_same_person, name="same-person"),
    path("namesake/", entries.confirm_namesake, name="namesake"),
    path("replace/", action_view(rulings.replace, "entry"), name="replace"),
]
urlpatterns: list[URLPattern | URLResolver] = [
    path("new/", setup.new, name="new"),
    path("demo/", slow(demo.load), name="demo"),
    path("import/", imports.tournament, name="import-tournament"),
    path("t/<id:tournament>/desk/", include(one_desk)),
    path("t/<id:tournament>/screen/", displays.projector, name="projector"),
    path("overlay/", stream.overlay),
    path("entries/<id:entry>/", include(one_entry)),
    path("games/<id:game>/online/", action_view(mark, "game", form=MarkForm), name="mark-online"),
    path("games/<id:game>/log/", uploads.upload_log, name="upload-log"),
    path(
        "versions/<id:version>/use/",
        action_view(conflicts.use, "version", Role.HEAD_REFEREE, UseForm),
        name="use-version",
    ),
    path(
        "versions/<id:version>/set-aside/",
        action_view(conflicts.set_aside, "version", Role.HEAD_REFEREE),
        name="set-aside",
    ),
    path("referees/<id:referee>/assign/", action_view(referees.assign, "referee", form=TablesForm), name="assign"),
    path("referees/<id:referee>/revoke/", action_view(referees.revoke, "referee"), name="revoke-referee"),
    path("referees/<id:referee>/regular/", action_view(make_regular, "referee"), name="make-regular"),
    path("referees/<id:referee>/not-regular/", action_view(end_regular, "referee"), name="end-regular"),
    path("referees/<id:referee>/head/", action_view(referees.set_head, "referee"), name="make-head"),
    path(
        "referees/<id:referee>/not-head/",
        action_view(partial(referees.set_head, head=False), "referee"),
        name="end-head",
    ),
    path("referee-links/<id:link>/revoke/", action_view(referees.revoke_link, "link"), name="revoke-link"),
]
