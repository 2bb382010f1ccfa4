"""`craps trip` as a whole process, beside `craps exact` for one of its sessions."""

from tests.benchmarks.measure import craps, show


def main():
    for session in ("pass-odds --minimum 15", "pass-odds --minimum 15 --rounding cent"):
        baseline, _ = craps(f"exact {session}")
        for purse, visits in ((1200, 6), (10000, 100)):
            took, peak = craps(f"trip {session} --purse {purse} --visits {visits}")
            show(
                f"{session}, {visits} visits", f"{took:.1f} s", f"{peak:.0f} MB; one session {baseline:.1f} s"
            )
