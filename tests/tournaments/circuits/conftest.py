import pytest

from tests.support.circuits import three_shops


@pytest.fixture
def circuit(anna):
    """Three shops, whose winners qualify with one more player by ranking. That is Ben, who has 150 points."""
    made = three_shops(anna, league_places=1, ranking_places=1)
    made.shops["Athens"].played("Ada Cleo Ben Dan")
    made.shops["Athens"].played("Ada Ben Dan")
    return made
