"""`craps plan` and `craps search` as whole processes."""

from tests.benchmarks.measure import craps, show


def main():
    for line in (
        "plan --bankroll 300 --goal 600",
        "plan --bankroll 500 --goal 1000",
        "plan --bankroll 60 --goal 100000",
        "plan --bankroll 300 --goal 400 --hours 3",
        "plan --bankroll 300 --goal 1000 --hours 3",
        "plan --bankroll 300 --goal 1000 --hours 12",
        "plan --bankroll 50000 --goal 100000 --hours 12",
        "search --for ahead --risk 25% --seed 1",
        "search --for goal --goal 600 --seed 1",
    ):
        took, peak = craps(f"{line} --minimum 15")
        show(f"craps {line}", f"{took:.1f} s", f"{peak:.0f} MB")
