import pytest

from core.table.casino import Casino
from core.table.house_rules import HouseRules


@pytest.fixture(autouse=True)
def five_dollar_table(monkeypatch):
    """The figures in these tests are for $1,000 at a $5 table."""
    monkeypatch.setattr("core.store.older_casinos.FIRST_CASINO", Casino("Standard", HouseRules()))
    monkeypatch.setattr("core.store.older_casinos.FIRST_BANKROLL", 100_000)
