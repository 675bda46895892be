"""Every format, in the order in which forms offer them."""

from tournaments.formats.brackets.spec import DOUBLE_ELIMINATION, KNOCKOUT
from tournaments.formats.mixer.spec import MIXER
from tournaments.formats.open_play.spec import OPEN_PLAY
from tournaments.formats.round_robin.spec import ROUND_ROBIN
from tournaments.formats.spec import FormatSpec
from tournaments.formats.swiss.spec import SWISS

FORMATS = {spec.name: spec for spec in [SWISS, MIXER, ROUND_ROBIN, KNOCKOUT, DOUBLE_ELIMINATION, OPEN_PLAY]}


def spec_of(name: str) -> FormatSpec:
    """Look up a format. An unknown name raises KeyError, so that no format is ever played as another."""
    return FORMATS[name]
