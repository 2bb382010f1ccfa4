"""A folder whose modes each kept their own rules gets one casino, and loses none of them."""

import json
import shutil

import pytest

from core.store.casino import store_casino, stored_casino
from core.store.home import Home
from core.store.kinds.house_rules import NamedRules
from core.store.older_casinos import adopt_older_casinos
from core.store.settings import Settings
from core.table.casino import FIRST_CASINO, Casino
from core.table.house_rules import PRESETS, HouseRules
from core.text.errors import InputError
from tests.helpers import CASES

LUCKY = HouseRules(minimum=25, odds=5, field_12=2, vig="up front")


def started():
    home = Home(tell=lambda _: None)
    adopt_older_casinos(home, Settings(home))
    return stored_casino(Settings(home))


def saved():
    return {name: rules for name, rules in NamedRules(Home()).all().items() if name not in PRESETS}


def values(folder):
    return json.loads((folder / "settings.json").read_text())["values"]


def test_1_2_0_takes_the_tables_casino_and_names_the_others(home):
    shutil.copytree(CASES / "casinos-1.2.0", home)
    before, table = values(home), (home / "table.json").read_bytes()
    assert started() == (Casino("Lucky Lady", LUCKY), 80_000)
    assert saved() == {  # the replay's were a preset
        "Lucky Lady": LUCKY,
        "From Strategies": HouseRules(minimum=10, odds=10),
        "From Plan": HouseRules(crapless=True, odds=2),
        "From the trip": HouseRules(minimum=20),
    }
    after = values(home)
    assert {key: after[key] for key in before} == before
    assert after["compare.parameters"] == before["trip.parameters"]
    assert (home / "table.json").read_bytes() == table


def test_it_acts_once(home):
    shutil.copytree(CASES / "casinos-1.2.0", home)
    started()
    NamedRules(Home()).delete("From Plan")
    store_casino(Settings(Home()), FIRST_CASINO, 100_00)
    assert started() == (FIRST_CASINO, 100_00)
    assert "From Plan" not in saved()


def test_a_name_in_use_is_not_taken(home):
    shutil.copytree(CASES / "casinos-1.2.0", home)
    NamedRules(Home()).save("from plan", HouseRules(minimum=7))
    NamedRules(Home()).delete("Lucky Lady")
    assert started()[0] == Casino("My table", LUCKY)
    assert (saved()["from plan"].minimum, saved()["From Plan 2"].crapless) == (7, True)


def test_rules_that_could_not_be_saved_are_saved_at_the_next_start(home, monkeypatch):
    def refuse(*_):
        raise InputError("Craps cannot write.")

    shutil.copytree(CASES / "casinos-1.2.0", home)
    with monkeypatch.context() as patch:
        patch.setattr(NamedRules, "save", refuse)
        assert started() == (Casino("Lucky Lady", LUCKY), 80_000)
    started()
    assert len(saved()) == 4


@pytest.mark.parametrize("minimum", ["10", "$10"])
def test_version_1_takes_the_tables_casino_and_names_the_others(home, minimum):
    shutil.copytree(CASES / "version-1", home)
    Settings(Home()).set("search.rules", {"minimum": 15, "bar": 2})
    Settings(Home()).set("search.minimum", minimum)
    assert started() == (Casino("Standard", HouseRules()), 100_000)
    assert saved() == {"From the search": HouseRules(minimum=10, bar=2)}


def test_a_new_user_keeps_300_dollars_once_a_table_is_saved(home):
    assert started() == (Casino("Usual $15 table", HouseRules(minimum=15)), 30_000)
    shutil.copy(CASES / "version-1" / "table.json", home)
    assert started() == (FIRST_CASINO, 30_000)


def test_commands_keep_their_defaults(craps, home):
    shutil.copytree(CASES / "casinos-1.2.0", home)
    started()
    _, output, _ = craps("exact pass --rolls 2 --json")
    terms = json.loads(output)
    assert (terms["bankroll"], terms["rules"]["minimum"], "casino" in terms) == (300, 5, False)
