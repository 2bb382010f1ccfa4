"""Plan a trip: several visits to the table, each made only while the purse covers the buy-in.

`exact` solves a trip whose session can be solved, and `sample` plays any other. Both give a `TripOutcome`,
from which the `Trip` of `result` makes its report.
"""

from collections.abc import Mapping
from dataclasses import replace

from core.comparison.figures import Solved
from core.comparison.run import solve_if_possible
from core.game.dice import Dice
from core.planning.playing.system import Name, named_system, setup_for
from core.planning.trip.exact import fits_in_memory, solve_trip
from core.planning.trip.result import Trip
from core.planning.trip.sample import sample_trip
from core.sessions.setup import BANKROLL, PARSERS, Setup
from core.strategy.system import System, with_parameters
from core.table.house_rules import HouseRules, house_rules
from core.text.errors import InputError, did_you_mean
from core.text.formatting import money
from core.text.parsing import Amount, parse_count, parse_money
from core.work.jobs import Job, finish, part_of
from core.work.process_pool import parse_workers

__all__ = ["MOST_VISITS", "Trip", "check_purse", "parse_purse", "parse_visits", "plan_trip", "trip"]

MOST_VISITS = 100


def parse_purse(value: object) -> int:
    """Read the dollars brought for the whole trip, and return them in cents."""
    return parse_money(value, "purse", 1)


def parse_visits(value: object) -> int:
    """Read the number of visits."""
    return parse_count(value, "number of visits", MOST_VISITS)


def check_purse(purse: int, buy_in: int) -> None:
    """Refuse a purse that does not pay for even the first visit."""
    if purse < buy_in:
        raise InputError(
            f"The purse of {money(purse)} does not cover one visit's buy-in of {money(buy_in)}. "
            "Bring more, or lower the bankroll for a visit."
        )


def plan_trip(system: System, setup: Setup, purse: int, visits: int, workers: int) -> Job[Trip]:
    """Solve the trip if that can be done, and otherwise sample it. The setup's bankroll is the buy-in."""
    check_purse(purse, setup.bankroll)
    yield 0
    solution = yield from part_of(solve_if_possible(system, setup), 0, 2)
    session = Solved(setup, solution) if solution else None
    if session and fits_in_memory(session, visits):
        job = solve_trip(session, purse, visits)
    else:
        job = sample_trip(system, setup, purse, visits, workers)
    outcome = yield from part_of(job, 1, 2)
    return Trip(system, setup, purse, visits, outcome)


def trip(
    system: Name,
    *,
    purse: Amount,
    visits: int | str,
    minimum: Amount | None = None,
    rules: HouseRules | Mapping[str, object] | None = None,
    parameters: Mapping[str, float] | None = None,
    dice: Dice | None = None,
    workers: int | None = None,
    **session: Amount | None,
) -> Trip:
    """Find how a trip of up to 100 visits goes, when `purse` dollars must pay for all of them.

        result = trip("pass-odds", purse=1200, visits=6, bankroll=300, minimum=15)
        print(result.p_all_visits, result.purse_needed)

    Each visit is one session that starts with `bankroll`, and is made only while the purse holds that much.
    The other arguments are those of `compare`.

    The result has `p_ahead`, `p_all_visits`, `mean_net`, `cost_per_hour`, `distribution`, `purse_needed` (to
    make every visit 19 times in 20), `exact` and `as_json()`, which gives the intervals of a sampled trip.
    Bad input raises an InputError.
    """
    for name in session:
        if name not in PARSERS:
            raise TypeError(f"unexpected keyword argument {name!r}.{did_you_mean(name, PARSERS)}")
    house = house_rules(rules)
    if minimum is not None:
        house = replace(house, minimum=minimum)  # type: ignore[arg-type]  # HouseRules parses it
    setup = setup_for([system], house, dice, **{"bankroll": BANKROLL, **session})
    cents = parse_purse(purse)
    count = parse_visits(visits)
    [chosen] = with_parameters([named_system(system, setup)], {} if parameters is None else parameters)
    return finish(plan_trip(chosen, setup, cents, count, parse_workers(workers)))
