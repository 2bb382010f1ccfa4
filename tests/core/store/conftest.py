import pytest

from core.store.home import Home


@pytest.fixture
def told():
    """What the data folder has told the user."""
    return []


@pytest.fixture
def data(home, told):
    return Home(home, told.append)
