"""Workers, pipes and signals: what differs between Windows and the rest."""

import errno
import importlib
import json
import os
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress

import psutil
import pytest

from core.cli import terminal
from core.rolls.replay import ranking
from core.text.formatting import shell_word
from core.work.jobs import finish
from core.work.process_pool import elsewhere
from tests.helpers import ROOT, alive, eventually, python

# The command, saying when its workers have finished something: how long that takes varies with the machine.
TELLS_WHEN_UNDER_WAY = """
import importlib, signal, sys
import core.cli

module, finished, *words = sys.argv[1:]
module = importlib.import_module(module)
simulate = module.simulate

def telling(*arguments):
    steps = simulate(*arguments)
    for step in steps:
        yield step
        if getattr(step, finished):
            break
    print("under way", flush=True)
    yield from steps

module.simulate = telling
signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell's background job starts deaf to it
sys.exit(core.cli.main([*words, "--workers", "2"]))
"""
long_runs = pytest.mark.parametrize(
    ("line", "module", "finished"),
    [
        ("analyze 1e12", "core.cli.analyze", "games"),
        ("compare pass --sessions 1e8", "core.comparison.run", "sessions"),
    ],
)


@contextmanager
def under_way(line, module, finished):
    with python("-c", TELLS_WHEN_UNDER_WAY, module, finished, *line.split()) as process:
        try:
            assert process.stdout.readline() == "under way\n"
            workers = psutil.Process(process.pid).children(recursive=True)
            assert len(workers) >= 2
            yield process, workers
        finally:
            process.kill()


@long_runs
@pytest.mark.slow
def test_no_worker_outlives_a_kill(line, module, finished):
    with under_way(line, module, finished) as (process, workers):
        process.kill()
    assert eventually(lambda: not alive(workers))


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGINT to send")
@long_runs
@pytest.mark.slow
def test_ctrl_c_reports_what_was_finished(line, module, finished):
    with under_way(line, module, finished) as (process, workers):
        process.send_signal(signal.SIGINT)
        out, err = process.communicate()
    assert (process.returncode, err, alive(workers)) == (130, "", [])
    assert out.startswith("Stopped after")


@pytest.mark.slow
def test_it_never_imports_qt():
    script = "import sys, core.cli; core.cli.main(['compare', 'pass', '--sessions', '5'])"
    script += "; assert 'PySide6' not in sys.modules"
    with python("-c", script) as process:
        assert (process.communicate()[1], process.returncode) == ("", 0)


def reads_its_input():
    return os.read(0, 1)


@pytest.mark.slow
def test_a_worker_leaves_standard_input_free():
    # On Windows, a thread that waits on descriptor 0 would hang NumPy's import.
    assert finish(elsewhere(reads_its_input)) == b""


def shares_its_output():
    holder = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(30)"], stdout=1)
    while True:
        yield holder.pid


@pytest.mark.slow
def test_stopping_does_not_wait_for_a_pipe_that_another_process_holds_open():
    job = elsewhere(shares_its_output)
    holder = psutil.Process(int(next(step for step in job if step)))
    job.close()
    assert alive([holder]) == [holder]
    holder.kill()


@long_runs
@pytest.mark.slow
def test_a_killed_worker_gives_one_line_and_what_was_finished(craps, monkeypatch, line, module, finished):
    simulate = importlib.import_module(module).simulate

    def losing_a_worker(*arguments):
        for step in simulate(*arguments):
            for worker in alive(psutil.Process().children())[:1] if getattr(step, finished) else ():
                with suppress(psutil.NoSuchProcess):
                    worker.kill()
            yield step

    monkeypatch.setattr(f"{module}.simulate", losing_a_worker)
    status, out, err = craps(f"{line} --workers 2")
    assert (status, err) == (1, "craps: A worker process ended unexpectedly.\n")
    assert out.startswith("Stopped after")


@pytest.mark.slow
def test_redirected_output_is_utf8(tmp_path):
    (tmp_path / "x.craps").write_text('name "Ζάρια"\nbefore each roll: bet 5 on field', "utf-8")
    line = [sys.executable, "-m", "core", "compare", str(tmp_path / "x.craps"), "--sessions", "2"]
    out = subprocess.check_output(line, cwd=ROOT, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert "Ζάρια" in out.decode("utf-8")


@pytest.mark.parametrize(("code", "status"), [(errno.EPIPE, 0), (errno.EINVAL, 0), (errno.ENOSPC, 1)])
def test_a_closed_pipe_is_no_error_but_a_full_disk_is(craps, monkeypatch, code, status):
    def refuse(text, file=None, **_):
        if file is None:
            raise OSError(code, os.strerror(code))

    monkeypatch.setattr(terminal, "print", refuse, raising=False)
    monkeypatch.setattr(os, "dup2", lambda *_: None)
    assert craps("odds")[0] == status


def test_ctrl_c_in_a_replay_reports_the_night(craps, monkeypatch):
    def interrupted(*_):
        yield 0
        raise KeyboardInterrupt

    monkeypatch.setattr(ranking, "rank", interrupted)
    status, out, _ = craps("replay pass - --json", "7 7 2")
    assert (status, json.loads(out)["net"], json.loads(out)["stopped"]) == (130, 5, True)


@pytest.mark.parametrize(("platform", "word"), [("win32", '"Die 1"'), ("linux", "'Die 1'")])
def test_hints_are_quoted_as_the_shell_wants(monkeypatch, platform, word):
    monkeypatch.setattr(sys, "platform", platform)
    assert shell_word("Die 1") == word


def test_a_package_with_a_standard_name_beside_core_does_not_reach_the_workers(tmp_path):
    packages = tmp_path / "site-packages"
    for name in ("core", "resources"):
        shutil.copytree(ROOT / name, packages / name)
    for name in ("queue", "pickle", "dataclasses"):
        (packages / f"{name}.py").write_text("raise ImportError('not the standard module')")
    script = (
        "import os, sys;"
        # After the standard library, where an ordinary install is.
        "sys.path.insert(sys.path.index(os.path.dirname(os.__file__)) + 1, sys.argv[1]);"
        "from core.work import jobs, process_pool;"
        "assert process_pool.__file__.startswith(sys.argv[1]);"
        "print(jobs.finish(process_pool.elsewhere(abs, -7)))"
    )
    command = [sys.executable, "-P", "-c", script, str(packages)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert done.stdout.strip() == "7", done.stderr


def test_a_worker_finds_what_its_parent_finds(tmp_path, monkeypatch):
    (tmp_path / "only_here.py").write_text("def answer():\n    return 11\n")
    monkeypatch.syspath_prepend(tmp_path)
    assert finish(elsewhere(importlib.import_module("only_here").answer)) == 11
