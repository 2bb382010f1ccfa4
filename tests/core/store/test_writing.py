"""Saving over a file."""

import errno
import os
import stat
from contextlib import nullcontext
from pathlib import Path

import pytest

from core.store import writing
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


@pytest.fixture
def flushes(monkeypatch):
    """The size of each file at the time that it was flushed to disk."""
    sizes, fsync = [], os.fsync

    def noting(descriptor):
        details = os.fstat(descriptor)
        if stat.S_ISREG(details.st_mode):
            sizes.append(details.st_size)
        fsync(descriptor)

    monkeypatch.setattr(os, "fsync", noting)
    return sizes


@pytest.fixture
def held(tmp_path, monkeypatch):
    """A file that cannot be replaced."""

    def refuse(source, target):
        raise PermissionError(errno.EACCES, "Access is denied")

    monkeypatch.setattr(writing, "move", refuse)
    path = tmp_path / "mine.craps"
    path.write_text("old text")
    return path


def break_off_writes(monkeypatch, path, error, times):
    """Make writes to this file stop after two bytes."""
    write, left = writing._write, iter(range(times))

    def breaking(target, content):
        if target == path and next(left, None) is not None:
            with target.open("r+b") as file:
                file.write(b"??")
            raise error
        write(target, content)

    monkeypatch.setattr(writing, "_write", breaking)


def test_content_is_on_the_disk_before_it_replaces_the_old(tmp_path, monkeypatch, flushes):
    flushed_by_then = []
    monkeypatch.setattr(writing, "move", lambda source, target: flushed_by_then.extend(flushes))
    write_whole(tmp_path / "a.csv", b"12345")
    assert flushed_by_then == [5]


@pytest.mark.parametrize(("code", "content"), [(errno.EIO, "old"), (errno.EINVAL, "new")])
def test_a_failed_flush_keeps_the_old_file_unless_the_disk_has_no_flush(tmp_path, monkeypatch, code, content):
    def fail(descriptor):
        raise OSError(code, os.strerror(code))

    path = tmp_path / "a.csv"
    path.write_text("old")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(OSError) if content == "old" else nullcontext():
        write_whole(path, b"new")
    assert (path.read_text(), list(tmp_path.iterdir())) == (content, [path])


def test_a_failed_write_in_place_puts_the_old_content_back(held, monkeypatch):
    break_off_writes(monkeypatch, held, OSError(errno.ENOSPC, "No space left"), times=1)
    with pytest.raises(OSError, match="No space"):
        write_whole(held, b"new text")
    assert (held.read_text(), list(held.parent.iterdir())) == ("old text", [held])


def test_a_file_that_cannot_be_put_back_names_its_copy(held, monkeypatch):
    break_off_writes(monkeypatch, held, OSError(errno.EIO, "Disk error"), times=2)
    with pytest.raises(OSError, match=r"kept as mine-rescued\.craps"):
        write_whole(held, b"new text")
    assert held.with_name("mine-rescued.craps").read_text() == "new text"


def test_a_kill_during_a_write_in_place_leaves_a_whole_copy(held, monkeypatch):
    break_off_writes(monkeypatch, held, SystemExit(), times=1)
    with pytest.raises(SystemExit):
        write_whole(held, b"new text")
    assert held.with_name("mine-rescued.craps").read_text() == "new text"
