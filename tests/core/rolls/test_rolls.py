import re

import numpy as np
import pytest

from core import HouseRules, InputError
from core.game.dice import TOTALS, WAYS
from core.report.data import as_json
from core.report.text import as_text
from core.rolls import fairness, report
from core.rolls.check import chance_of_hand, check, examine
from core.rolls.log import Log
from core.rolls.reader.recipe import Recipe
from core.rolls.replay import report as replay_report
from core.rolls.replay import run as replay
from core.rolls.replay.ranking import rank
from core.sessions.setup import setup_of
from core.strategy.system import built_in, system_of
from core.work.jobs import finish

FAIR = [WAYS[total] / 36 for total in TOTALS]
SETUP = setup_of(HouseRules(minimum=10), bankroll=500, rolls=1, sessions=1, seed=1)


def alarms(rolls, chances, logs):
    counts = np.random.default_rng(rolls).multinomial(rolls, chances, logs)
    return np.mean([fairness.chi_square(log.tolist(), FAIR, draws=399).p <= 0.05 for log in counts])


def thrown(rolls, faces, seed):
    first, second = np.random.default_rng(seed).choice(6, (2, rolls), p=faces)
    return Log(bytearray((6 * first + second).tolist()))


@pytest.mark.parametrize("rolls", [3, 10, 36, 1000, 1800])
@pytest.mark.slow
def test_false_alarms_on_fair_dice(rolls):
    assert 0.02 < alarms(rolls, FAIR, 1500) < 0.065


def test_the_rolls_said_to_be_needed_give_the_power_promised():
    rare_sevens = [1 / 7 if total == 7 else WAYS[total] / 35 for total in TOTALS]
    assert 0.75 < alarms(fairness.rolls_needed(0.05), rare_sevens, 800) < 0.85


def test_verdicts():
    fair, loaded = [1 / 6] * 6, [0.15] * 5 + [0.25]
    logs = thrown(50, fair, 1), thrown(6000, fair, 1), thrown(1000, loaded, 1)
    assert [report.verdict(check(log))[0] for log in logs] == [
        "Too few rolls to tell",
        "These rolls look fair",
        "These rolls do not look fair",
    ]
    assert re.match(
        r"The face 6 is the farthest off: it came \d+ times, \d+% more", report.verdict(check(logs[2]))[1]
    )
    assert "4,700 rolls" in report.verdict(check(logs[0]))[1]


def test_hands():
    found = examine("7 4 4 6 7  2 5 7  8 8 9 10 11 12", Recipe())
    assert (found.hands, found.unfinished, found.shooters, found.points_made) == ({3: 1, 5: 1}, [6], 3, 2)
    assert found.rolls_per_seven.value == pytest.approx(14 / 3)
    assert found.chance_of_longest == pytest.approx(1 - (1 - chance_of_hand(6)) ** 3)


def test_exact_hand_lengths():
    assert sum(map(chance_of_hand, range(1, 400))) == pytest.approx(1671 / 196)
    assert 1 / chance_of_hand(154) == pytest.approx(5_590_264_072, abs=1)


@pytest.mark.parametrize("text", ["7", "8", "4 7", "7 7 7", "6 8 " * 3000])
def test_extreme_logs_still_get_a_report(text):
    found = examine(text, Recipe())
    assert not {"nan", "inf"} & set(as_text(report.report_of(found)).split())
    assert as_json(report.report_of(found))["rolls"] == len(text.split())


def night(system, text):
    return finish(replay.replay([system], examine(text, Recipe()).log, SETUP)).playbacks[0]


def test_stakes_count_at_face_value_when_the_log_runs_out():
    playback = night(built_in("pass-odds"), "7 4 9")
    assert (playback.net, playback.frames[-1].left.on_table) == (1000, 4000)


def test_a_night_is_ranked_among_sessions_of_its_length():
    playback = night(built_in("field"), "6-6")
    (found,) = finish(rank([(playback.system, playback.net)], playback.setup))
    assert found.better_than.low < 35 / 36 < found.better_than.high
    assert found.worse + found.level == found.sessions


@pytest.mark.parametrize(
    "action", ["bet 1 on hard 8", "bet 1 on hop 3-4", "if roll is hard: leave", "bet die1 on any seven"]
)
def test_faces_are_never_invented(action):
    system = system_of(f"before each roll: {action}", "Mine")
    with pytest.raises(InputError, match="only totals"):
        night(system, "6 8 7")
    assert first_roll(system, "2-4 4-4")["dice"] == (2, 4)
    assert first_roll(built_in("field"), "6 8 7")["dice"] is None


def first_roll(system, text):
    return as_json(replay_report.report_of(night(system, text), None, examine(text, Recipe()).log))["ledger"][
        0
    ]


def test_a_replay_opens_with_the_reading_and_ends_with_the_result(craps, tmp_path):
    path = tmp_path / "night.txt"
    path.write_text("Friday night\n4 4 7 6")
    lines = craps(["replay", "pass", str(path), "--minimum", "10", "--seed", "1"])[1].splitlines()
    assert lines[0].startswith("4 rolls, as totals") and lines[1].endswith("Friday night")
    assert lines[-1].startswith(
        "The rolls ran out. Net +$20, counting $10 on the table at face value. Better"
    )
