"""The stream overlay's sockets. They carry what a spectator's do, and its key opens a private tournament's."""

from tournaments.api.consumers import FeedConsumer, GameConsumer, PacedTournamentConsumer
from tournaments.queries.streams import stream_opened_by


class AdmittedByKey(FeedConsumer):
    def may_listen(self) -> bool:
        stream = stream_opened_by(self.parameter("key"))
        return stream is not None and stream.tournament == self.owner(self.subject)


class OverlayTournamentConsumer(AdmittedByKey, PacedTournamentConsumer):
    pass


class OverlayGameConsumer(AdmittedByKey, GameConsumer):
    pass
