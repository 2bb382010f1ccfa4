"""The window opens with its work, whatever became of the database."""

import pytest

from tests.core.store.damage import flipped, store_work

DAMAGE = {  # one for each way in which SQLite takes a flipped bit of the first page, and the loss of all
    "unused byte": (lambda content: flipped(content, 1000), ""),
    "not a database": (lambda content: flipped(content, 0), "damaged"),
    "read-only": (lambda content: flipped(content, 18, 4), "damaged"),
    "cut short": (lambda content: flipped(content, 30), "damaged"),
    "unknown format": (lambda content: flipped(content, 47, 8), "damaged"),
    "newer version": (lambda content: flipped(content, 63, 2), "damaged"),
    "no version": (lambda content: flipped(content, 63), "damaged"),
    "bad schema": (lambda content: flipped(content, content.index(b"TABLE entries")), "damaged"),
    "undecodable schema": (lambda content: flipped(content, content.index(b"TABLE entries"), 128), "damaged"),
    "no such column": (lambda content: flipped(content, content.index(b"record TEXT")), "damaged"),
    "emptied": (lambda content: b"", "empty"),
}


@pytest.mark.parametrize("kind", DAMAGE)
@pytest.mark.slow
def test_the_window_opens_with_the_work_and_says_what_happened(user, home, kind):
    store_work(home)
    damage, word = DAMAGE[kind]
    (home / "craps.db").write_bytes(damage((home / "craps.db").read_bytes()))
    notice = user.open().notice
    assert notice.isVisible() == bool(word)
    assert not word or f"was {word}. Craps has restored 3 items." in notice.text()
    user.click(user.window.welcome.buttons["Real rolls"])
    assert user.page("Real rolls").reader.box.toPlainText() == "2-4 3-5"
