"""A plan of each kind, its pocket card and full table, and a trip solved and sampled."""

from dataclasses import replace

import core
from core.planning.best.goal.system import named_system
from core.planning.pocket_rule.rule import pocket_rule
from core.planning.trip.result import Trip
from core.planning.trip.sample import sample_trip
from core.sessions.setup import setup_of
from core.work.jobs import finish

FAMILIAR = {"Pass line": 0.43}


def goal(**terms):
    return core.plan(20, 40, minimum=10, **terms)


def evening_with_its_rule():
    evening = goal(rolls=6)
    return replace(evening.report(), sections={"rule": finish(pocket_rule(evening)).report()})


def pocket_card():
    plan = goal()
    return finish(pocket_rule(plan)).card(plan, FAMILIAR)


def sampled_trip():
    setup = setup_of({"minimum": 10}, bankroll=30, rolls=6, seed=1)
    system = named_system("pass-odds", setup)
    return Trip(system, setup, 7000, 5, finish(sample_trip(system, setup, 7000, 5, 1))).report()


RESULTS = {
    "plan for a goal": lambda: goal().report(familiar=FAMILIAR),
    "plan with loaded dice": lambda: goal(dice=core.Dice.sevens(7)).report(),
    "plan for an evening": evening_with_its_rule,
    "full table": lambda: goal(rolls=6).full_table(2),
    "pocket card": pocket_card,
    "solved trip": lambda: core.trip("pass", purse=70, visits=12, bankroll=30, rolls=6, minimum=10).report(),
    "sampled trip": sampled_trip,
}
