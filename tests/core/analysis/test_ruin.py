from fractions import Fraction

import pytest

from core.analysis.many_runs import report as many_report
from core.analysis.many_runs.run import many_runs
from core.analysis.ruin import report as ruin_report
from core.analysis.ruin.exact import exact_ruin, variance_of_games
from core.analysis.ruin.result import RuinTerms
from core.analysis.ruin.run import gamblers_ruin
from core.game.game_rules import GameRules
from core.store.home import Home
from core.store.kinds.many_runs import last_many_runs
from core.text.errors import InputError
from core.work.jobs import finish

ALWAYS_WINS = GameRules(2, (2, 3, 4), (), 3)
ALWAYS_LOSES = GameRules(2, (), (2, 3, 4), 3)
EVEN = GameRules(2, (3,), (2, 4), 3)
EIGHT_SIDED = GameRules(8, (9, 15), (2, 3, 16), 9)


@pytest.mark.parametrize(("start", "chance"), [(10, 0.429756), (20, 0.362231), (100, 0.055805)])
def test_the_chance_of_doubling_is_the_published_one(start, chance):
    assert RuinTerms(100 * start, 200 * start, 1, 1).exact.p_goal == pytest.approx(chance, abs=5e-7)


def test_a_game_that_is_nearly_fair_loses_no_digits():
    assert exact_ruin(3, 10, Fraction(1, 2)) == (0.3, 21)
    assert exact_ruin(3, 10, Fraction(1, 2) + Fraction(1, 10**40)) == pytest.approx((0.3, 21))


def test_the_variance_of_the_length_meets_the_known_forms():
    assert variance_of_games(3, 10, Fraction(1, 2)) == pytest.approx(3 * 7 * (3**2 + 7**2 - 2) / 3)
    # So far from the goal, the length is that of a plain fall to nothing: 4pq/(q-p)**3 for each bet.
    assert variance_of_games(5, 10_000, Fraction(1, 4)) == pytest.approx(5 * 6)
    assert variance_of_games(3, 10, Fraction(0)) == variance_of_games(3, 10, Fraction(1)) == 0


def test_a_long_shot_is_not_called_impossible():
    assert 0 < exact_ruin(1, 10_000, Fraction(1, 1000)).p_goal < 1e-300


@pytest.mark.parametrize("game", [GameRules(), EVEN, EIGHT_SIDED])
def test_the_gamblers_agree_with_the_exact_figures(game):
    ruin = finish(gamblers_ruin(RuinTerms(700, 2000, 5000, 1, game=game)))
    assert ruin.share.value == pytest.approx(ruin.terms.exact.p_goal, abs=0.025)
    assert ruin.mean_games == pytest.approx(ruin.terms.exact.mean_games, rel=0.05)


@pytest.mark.parametrize(("game", "share", "games"), [(ALWAYS_WINS, 1, 7), (ALWAYS_LOSES, 0, 3)])
def test_a_game_with_one_result_goes_straight_to_its_end(game, share, games):
    ruin = finish(gamblers_ruin(RuinTerms(300, 1000, 40, 1, game=game)))
    assert ruin.terms.exact == (ruin.share.value, ruin.mean_games) == (share, games)
    assert game.title in ruin_report.report_of(ruin).terms.words


def test_long_paths_are_thinned_and_keep_their_ends():
    ruin = finish(gamblers_ruin(RuinTerms(20_000, 40_000, 10, 1, game=EVEN)))
    for gambler, path in zip(ruin.gamblers, ruin.paths, strict=True):
        assert len(path.games) == len(path.cents) <= 601
        assert (path.cents[0], path.games[-1]) == (20_000, gambler.games)
        assert path.cents[-1] == (40_000 if gambler.reached_goal else 0)
        assert all(0 < cents < 40_000 for cents in path.cents[:-1])


def test_a_stopped_run_has_the_first_gamblers_of_the_whole():
    terms = RuinTerms(1000, 2000, 3000, 5)
    steps = gamblers_ruin(terms)
    part = next(step for step in steps if step.count)
    assert part.stopped and part.gamblers == finish(steps).gamblers[: part.count]


def test_terms_that_cannot_be_played_are_refused():
    with pytest.raises(InputError, match=r"more than the \$10 "):
        RuinTerms(1000, 1000, 1, 1)
    with pytest.raises(InputError, match="at most 40 gamblers"):
        RuinTerms(500_000, 1_000_000, 41, 1, game=EVEN)


def test_many_runs_play_name_and_keep_their_game(tmp_path):
    runs = finish(many_runs(1000, 200, 1, 0, game=EIGHT_SIDED))
    assert runs.wins.mean() / 1000 == pytest.approx(runs.chance, abs=0.004)
    assert EIGHT_SIDED.title in many_report.report_of(runs).terms.words
    last_many_runs(Home(tmp_path)).add(runs)
    assert last_many_runs(Home(tmp_path)).entries[0].game == EIGHT_SIDED
