"""The plans, trips and searches that are not among the waits, as whole processes at a $15 table."""

from tests.benchmarks.measure import craps, show_usage


def main():
    for line in (
        "plan --bankroll 300 --goal 600",
        "plan --bankroll 60 --goal 100000",
        "plan --bankroll 300 --goal 400 --hours 3",
        "plan --bankroll 300 --goal 1000 --hours 12",
        "trip pass-odds --purse 1200 --visits 6",
        "trip pass-odds --purse 10000 --visits 100",
        "trip pass-odds --purse 10000 --visits 100 --rounding cent",
        "search --for goal --goal 600 --seed 1",
    ):
        show_usage(line, craps(f"{line} --minimum 15"))
