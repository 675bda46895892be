import pytest

from tests.support.circuits import three_shops
from tests.support.clients import organiser
from tests.support.snapshots import built_once


@built_once
def five_nights():
    made = three_shops(organiser("anna"), league_places=1, ranking_places=1)
    made.shops["Athens"].played("Ada Cleo Ben Dan")
    made.shops["Athens"].played("Ada Ben Dan")
    return made


@pytest.fixture
def circuit(db):
    """Three shops, whose winners qualify with one more player by ranking. That is Ben, who has 150 points."""
    return five_nights()
