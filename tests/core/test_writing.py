"""Saving over a file."""

import errno
from pathlib import Path

import pytest

from core.store.writing import write_whole


def test_a_read_only_file_is_refused(tmp_path):
    path = tmp_path / "a.csv"
    path.write_text("old")
    path.chmod(0o444)
    with pytest.raises(PermissionError, match="read-only"):
        write_whole(path, b"new")
    assert path.read_text() == "old"


def test_permissions_are_kept(tmp_path):
    path = tmp_path / "a.csv"
    path.write_text("old")
    path.chmod(0o640)
    before = path.stat().st_mode
    write_whole(path, b"new")
    assert (path.read_text(), path.stat().st_mode, list(tmp_path.iterdir())) == ("new", before, [path])


@pytest.mark.parametrize("refusals", [2, 99])
def test_a_file_that_a_scanner_holds_is_still_saved(tmp_path, monkeypatch, refusals):
    path, rename, left = tmp_path / "a.json", Path.replace, iter(range(refusals))

    def as_on_windows(source, target):
        if next(left, None) is not None:
            raise PermissionError(errno.EACCES, "Access is denied")
        return rename(source, target)

    path.write_text("a longer text")
    monkeypatch.setattr(Path, "replace", as_on_windows)
    write_whole(path, b"new")
    assert (path.read_text(), list(tmp_path.iterdir())) == ("new", [path])


def test_a_file_that_is_really_open_is_saved(tmp_path):
    path = tmp_path / "a.json"
    path.write_text("old")
    with path.open():
        write_whole(path, b"new")
    assert path.read_text() == "new"
