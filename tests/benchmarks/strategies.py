"""`craps compare` as a whole process, beside crapssim playing the same systems."""

import time

import crapssim
from crapssim import strategy
from crapssim.bet import Come, Field

from tests.benchmarks.measure import craps, show, typical

ROLLS, BANKROLL, THEIR_SESSIONS = 200, 100_000, 300
SAME_SYSTEM = {
    "pass-odds": lambda: strategy.BetPassLine(5) + strategy.PassLineOddsMultiplier(),
    "three-point-molly": lambda: (
        strategy.BetPassLine(5)
        + strategy.PassLineOddsMultiplier(2)
        + strategy.ComeOddsMultiplier(2)
        + strategy.CountStrategy(Come, 2, Come(5))
    ),
    "iron-cross": lambda: (
        strategy.BetPlace({5: 5, 6: 6, 8: 6}, skip_point=False) + strategy.AddIfPointOn(Field(5))
    ),
}


def their_rate(system):
    start = time.perf_counter()
    for seed in range(THEIR_SESSIONS):
        table = crapssim.Table(seed=seed)
        table.add_player(BANKROLL, system())
        table.run(ROLLS, verbose=False)
    return THEIR_SESSIONS * ROLLS / (time.perf_counter() - start)


def main():
    for id, system in SAME_SYSTEM.items():
        theirs = typical(lambda system=system: their_rate(system))
        line = f"compare {id} --bankroll {BANKROLL} --rolls {ROLLS} --sessions 200000"
        ours = 200_000 * ROLLS / typical(lambda line=line: craps(line)[0])
        show(id, f"{ours / 1e6:.1f} M rolls/s", f"{ours / theirs:,.0f}x crapssim's {theirs:,.0f}")
    for sessions in (250_000, 1_000_000):
        seconds, peak = craps(f"compare {' '.join(SAME_SYSTEM)} martingale field --sessions {sessions}")
        show(f"five systems, {sessions:,} sessions", f"{seconds:.1f} s", f"{peak:.0f} MB")
