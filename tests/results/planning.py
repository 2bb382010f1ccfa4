"""A plan of each kind, as a command and as the window give it; its pocket card; a trip solved and sampled."""

from dataclasses import replace

import core
from core.planning.advice import Advice
from core.planning.playing.system import named_system
from core.planning.trip.result import Trip
from core.planning.trip.sample import sample_trip
from core.sessions.setup import setup_of
from core.work.jobs import finish

FAMILIAR = {"Pass line": 0.43}


def goal(**terms):
    return core.plan(20, 40, minimum=10, **terms)


def evening_with_its_rule():
    evening = goal(rolls=6)
    return replace(evening.report(), sections={"rule": evening.rule.report(evening.chance)})


def pocket_card():
    plan = goal()
    return plan.rule.card(plan.chance)


def sampled_trip():
    setup = setup_of({"minimum": 10}, bankroll=30, rolls=6, seed=1)
    system = named_system("pass-odds", setup)
    return Trip(system, setup, 7000, 5, finish(sample_trip(system, setup, 7000, 5, 1))).report()


RESULTS = {
    "plan for a goal": lambda: goal().report(),
    "plan with loaded dice": lambda: goal(dice=core.Dice.sevens(7)).report(),
    "plan for an evening": evening_with_its_rule,
    "advice for a goal": lambda: Advice(goal(), familiar=FAMILIAR).report(),
    "advice for an evening": lambda: Advice(goal(rolls=6)).report(),
    "pocket card": pocket_card,
    "solved trip": lambda: core.trip("pass", purse=70, visits=12, bankroll=30, rolls=6, minimum=10).report(),
    "sampled trip": sampled_trip,
}
