import math
from fractions import Fraction

import numpy as np
import pytest

from core.game.rules import Event, event_of, point_after
from core.report.data import as_json
from core.report.text import as_text
from core.rolls.check import check
from core.rolls.labels import chance_of_so_few, groups_of
from core.rolls.log import TOTAL_ONLY, Log
from core.rolls.report import report_of


def fair_totals(random, rolls):
    return bytearray(random.integers(1, 7, (2, rolls)).sum(axis=0).tolist())


@pytest.mark.parametrize(("sevens", "rolls"), [(0, 1), (0, 20), (3, 36), (36, 36), (140, 1000), (400, 1000)])
def test_the_chance_of_so_few_sevens_is_the_binomial_tail(sevens, rolls):
    ways = sum(math.comb(rolls, k) * 5 ** (rolls - k) for k in range(sevens + 1))
    assert chance_of_so_few(sevens, rolls) == pytest.approx(float(Fraction(ways, 6**rolls)), rel=1e-9)


def test_rolls_are_gathered_by_label():
    groups = groups_of(bytearray([7, 6, 7, 8, 7, 7, 5]), [(1, "Ann"), (3, "Bo"), (4, "ann "), (6, "")])
    assert [group[:3] for group in groups] == [("No label", 2, 1), ("Ann", 4, 3), ("Bo", 1, 0)]


@pytest.mark.parametrize(("labels", "rolls"), [(1, 300), (5, 120), (20, 200)])
def test_fair_dice_seldom_have_any_label_called_better(labels, rolls):
    random = np.random.default_rng(labels)
    runs = [(at * rolls, f"Set {at}") for at in range(labels)]
    logs = [groups_of(fair_totals(random, labels * rolls), runs) for _ in range(2000)]
    assert 0.01 < np.mean([any(group.beats_chance for group in groups) for groups in logs]) <= 0.055


def test_a_label_for_each_hand_raises_no_more_false_alarms():
    random = np.random.default_rng(1)
    alarms = 0
    for _ in range(1000):
        totals, runs, point = fair_totals(random, 200), [(0, "0")], None
        for rolls, total in enumerate(totals, 1):
            if event_of(point, total) is Event.SEVEN_OUT:
                runs.append((rolls, str(rolls)))
            point = point_after(point, total)
        alarms += any(group.beats_chance for group in groups_of(totals, runs))
    assert alarms <= 50


def test_the_same_throws_beat_chance_alone_but_not_among_twenty_labels():
    good = [6] * 91 + [7] * 9
    usual = [6] * 83 + [7] * 17
    runs = [(100 * at, f"Set {at}") for at in range(20)]
    assert groups_of(bytearray(good), runs[:1])[0].beats_chance
    assert not groups_of(bytearray(good + usual * 19), runs)[0].beats_chance


def test_the_report_gives_each_labels_figures():
    totals = [6] * 60 + [7, 8] * 5
    found = check(Log(bytearray(TOTAL_ONLY + total for total in totals), labels=[(0, "Ann"), (60, "Bo")]))
    ann, bo = as_json(report_of(found))["labels"]
    assert (ann["rolls_per_seven"], ann["beats_chance"]) == (None, True)
    assert ann["p_adjusted"] == pytest.approx(2 * (5 / 6) ** 60)
    assert (bo["name"], bo["rolls"], bo["sevens"], bo["rolls_per_seven"]) == ("Bo", 10, 5, 2)
    text = as_text(report_of(found))
    assert "no sevens (16.62 or more)" in text
    assert "'Ann' had fewer sevens than luck easily explains, allowing for 2 labels" in text
