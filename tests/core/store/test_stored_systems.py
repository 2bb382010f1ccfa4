"""Systems and drafts stored in format version 1 are upgraded once."""

import json
from dataclasses import asdict
from pathlib import Path

import pytest

from core.store.home import Home
from core.store.systems import Draft, SavedDraft, Shelf

OLD = "# Café\r\nbefore each roll: bet $66 on inside\r\n"
NEW = OLD.replace("$66", "$66 each")


@pytest.fixture
def systems(home):
    folder = home / "systems"
    (folder / "deleted").mkdir(parents=True)
    (folder / "mine.craps").write_bytes(OLD.encode())
    (folder / "deleted" / "gone.craps").write_bytes(OLD.encode("utf-16"))
    (folder / "broken.craps").write_bytes(b"when")
    return folder


def test_the_window_upgrades_them_keeps_the_originals_and_says_so_once(home, systems):
    told = []
    for _ in range(2):
        Shelf(Home(tell=told.append))
    assert (systems / "mine.craps").read_bytes() == NEW.encode()
    assert (systems / "deleted" / "gone.craps").read_text("utf-8") == NEW.replace("\r", "")
    assert (systems / "broken.craps").read_bytes() == b"when"
    assert (home / "before-upgrade/systems/mine.craps").read_bytes() == OLD.encode()
    assert (home / "before-upgrade/systems/deleted/gone.craps").read_bytes() == OLD.encode("utf-16")
    assert len(told) == 1 and "deleted/gone.craps and mine.craps" in told[0]


def test_a_command_upgrades_them_and_refuses_a_later_one(systems, craps):
    status, out, said = craps(["strategies", str(systems / "mine.craps")])
    assert (status, "$66 each on" in out, "before-upgrade" in said) == (0, True, True)
    (systems / "mine.craps").write_bytes(OLD.encode())
    status, _, said = craps(["strategies", str(systems / "mine.craps")])
    assert (status, "spread $66 over inside" in said) == (2, True)
    assert not any(shelved.system for shelved in Shelf(Home()).systems())


def test_a_read_only_system_waits_until_it_can_be_written(systems):
    told, path = [], systems / "mine.craps"
    path.chmod(0o444)
    Shelf(Home(tell=told.append))
    assert path.read_bytes() == OLD.encode() and "read-only" in told[0]
    path.chmod(0o644)
    Shelf(Home(tell=told.append))
    assert path.read_bytes() == NEW.encode()


def test_a_system_that_another_program_holds_waits_until_it_can_be_read(systems, monkeypatch):
    path, read_bytes = systems / "mine.craps", Path.read_bytes

    def held(file):
        if file == path:
            raise PermissionError
        return read_bytes(file)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "read_bytes", held)
        Shelf(Home())
        Shelf(Home())
    assert path.read_bytes() == OLD.encode()
    Shelf(Home())
    assert path.read_bytes() == NEW.encode()


def test_an_older_draft_is_upgraded_and_a_later_one_is_not(home, systems):
    old, new = OLD.replace("\r", ""), NEW.replace("\r", "")
    stored = json.dumps({"format": "craps-draft", "version": 1, **asdict(Draft(old, "mine.craps", old))})
    (home / "draft.json").write_text(stored)
    told = []
    store = SavedDraft(Home(tell=told.append))
    assert store.draft == Draft(new, "mine.craps", new)
    assert (home / "before-upgrade/draft.json").read_text() == stored
    assert Shelf(Home()).save(store.draft).file == "mine.craps"
    store.keep(Draft(old))
    store.close()
    store = SavedDraft(Home(tell=told.append))
    store.close()
    assert store.draft == Draft(old)
    assert len(told) == 1 and "your draft" in told[0]
