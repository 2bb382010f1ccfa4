"""House rules that are saved under a name."""

import json

import pytest

from core import HouseRules, InputError
from core.cli import main
from core.store.home import Home
from core.store.kinds.house_rules import NamedRules
from core.table.house_rules import PRESETS

DOWNTOWN = HouseRules(odds="full double", any_craps_pays=7.5, side_bets=(), crapless=True)


def test_saved_rules_come_back_until_they_are_deleted(tmp_path):
    NamedRules(Home(tmp_path)).save("downtown", HouseRules(minimum=10))
    NamedRules(Home(tmp_path)).save(" Downtown ", DOWNTOWN)
    named = NamedRules(Home(tmp_path))
    assert named.all() == PRESETS | {"Downtown": DOWNTOWN}
    named.delete("DOWNTOWN")
    with pytest.raises(InputError, match="Busy resort"):
        named.find("Downtown")


@pytest.mark.parametrize("name", [" ", "standard", "Unnamed casino", "x" * 31])
def test_a_name_that_cannot_be_used_is_refused(tmp_path, name):
    with pytest.raises(InputError, match="name"):
        NamedRules(Home(tmp_path)).save(name, DOWNTOWN)


def test_rules_that_cannot_be_written_do_not_look_saved(tmp_path):
    (tmp_path / "file").touch()
    named = NamedRules(Home(tmp_path / "file" / "home"))
    with pytest.raises(InputError, match="cannot write"):
        named.save("Downtown", DOWNTOWN)
    assert named.get("Downtown") is None


def test_a_flag_chooses_saved_rules_and_other_flags_override_them(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("CRAPS_HOME", str(tmp_path))
    NamedRules(Home()).save("Downtown", DOWNTOWN)
    assert main(["odds", "--json", "--house-rules", "downtown", "--no-crapless", "--minimum", "10"]) == 0
    rules = HouseRules(**json.loads(capsys.readouterr().out)["rules"])
    assert rules == HouseRules(odds="full double", any_craps_pays=7.5, side_bets=(), minimum=10)
