"""The nights when a play succeeds and those when it fails, told in the same words."""

from typing import NamedTuple

from core.planning.line_play.play import TOO_RARE, Play
from core.report.kinds import CHANCE, Money
from core.report.parts import Figure
from core.text.formatting import DOLLAR, money

_WHOLE_DOLLARS = Money(places=0)


class Nights(NamedTuple):
    """One kind of night: how often it comes, and the cents that the player then goes home with on average."""

    key: str
    title: str
    chance: float
    mean_cents: float | None  # None if such nights are too rare to say
    note: str

    @property
    def how_often(self) -> str:
        return CHANCE.write(self.chance)

    @property
    def going_home(self) -> str:
        """A sentence on the money in hand at the end."""
        if self.mean_cents is None:
            return "This next to never happens." if self.chance else "This never happens."
        return f"You go home with {_WHOLE_DOLLARS.write(self.mean_cents)} on average."

    def __str__(self) -> str:
        if self.mean_cents is None:
            return f"{self.title}: {self.going_home.lower()}"
        return f"{self.title} on {self.how_often} of nights. {self.going_home} {self.note}"

    def figures(self, whose: str) -> list[Figure]:
        """Return the chance and the money, under keys and labels that begin with `whose`."""
        key, label = f"{whose}_{self.key}", f"The {whose}: {self.title.lower()}"
        home = f"{label}, and on average go home with"
        return [
            Figure(f"{key}_chance", label, CHANCE, self.chance, exact=True),
            Figure(f"{key}_money", home, _WHOLE_DOLLARS, self.mean_cents, exact=True, unknown="too rare"),
        ]


def _bust_note(play: Play, going_home: float | None) -> str:
    """Say how many of the failing nights, which end with `going_home` cents on average, end bust."""
    if going_home is None:
        return ""
    if play.p_bust < TOO_RARE:
        return "Next to none end bust."
    bust = CHANCE.write(play.p_bust)
    if bust == CHANCE.write(play.p_failing) and going_home < DOLLAR * play.aim.rules.minimum:
        return "That is too little to bet."
    return f"{bust.capitalize()} of all nights end bust."


def nights_of(play: Play) -> tuple[Nights, Nights]:
    """Return the nights that succeed, and then those that fail."""
    aim = play.aim
    chance, failing = play.chance, play.p_failing
    good_cents = bad_cents = None
    failing_net = play.failing_net or 0
    if play.failing_net is not None:
        bad_cents = aim.bankroll + failing_net
    if chance >= TOO_RARE:
        good_cents = aim.bankroll + (-play.loss_cents - failing * failing_net) / chance
    if aim.only_to_last:
        good, bad, note = "You last", "You go bust", f"You play for {aim.length}."
    else:
        good, bad, note = "You succeed", "You fall short", f"Always {money(aim.goal)} or more."
    return (
        Nights("success", good, chance, good_cents, note if chance >= TOO_RARE else ""),
        Nights("failure", bad, failing, bad_cents, _bust_note(play, bad_cents)),
    )
