"""The kind of number that a cost is."""

from dataclasses import dataclass

from core.report.kinds import Money


@dataclass(frozen=True)
class Cost(Money):
    """What bets lose on average. With loaded dice they can gain, which is said in a word and not a sign."""

    def write(self, value: float) -> str:
        amount = super().write(abs(value))
        return f"{amount} gain" if round(value) < 0 else amount


COST = Cost(places=2)
