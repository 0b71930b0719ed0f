import pytest

from tests.support.seats import Seat


@pytest.fixture
def gm(server):
    """On one store only: GraphQL reaches both through the same use cases as REST."""
    return Seat.of_new_campaign(server)
