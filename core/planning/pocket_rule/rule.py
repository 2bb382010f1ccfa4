"""A rule short enough to remember: its words, its exact result, and its card."""

from dataclasses import dataclass

from core.planning.figures import expected_loss
from core.planning.line_play.play import Play
from core.report.kinds import CHANCE
from core.report.parts import Figure, Report
from core.text.formatting import DOLLAR, money


@dataclass(frozen=True)
class PocketRule:
    """A rule of a few lines on one side of the table, and the `play` that following them comes to."""

    play: Play
    lines: tuple[str, ...]  # the first gives the first bet
    summary: str  # the gist, in one sentence
    examples: tuple[str, ...]
    largest: str  # how large the bets can get
    fine_print: str

    @property
    def chance(self) -> float:
        """The exact chance that following the rule meets the aim."""
        return self.play.chance

    @property
    def p_bust(self) -> float:
        """The chance that following the rule leaves too little to bet."""
        return self.play.p_bust

    @property
    def expected_loss(self) -> float:
        """The dollars that following the rule loses on average."""
        return self.play.loss_cents / DOLLAR

    @property
    def numbered_lines(self) -> list[str]:
        """The lines as they stand on the card."""
        return [f"{number}. {line}" for number, line in enumerate(self.lines, 1)]

    def beside_best(self, best_chance: float) -> str:
        """Return a sentence that sets the rule's chance beside the best play's."""
        own, best = CHANCE.write(self.chance), CHANCE.write(best_chance)
        if own == best:
            return f"This rule's chance is {own}, as is the best play's."
        return f"This rule's chance is {own}, against {best} for the best play."

    def report(self, best_chance: float) -> Report:
        """Return the rule and its figures, to go within its plan's report."""
        return Report(
            "A rule to remember",
            sentences=[*self.numbered_lines, "\n".join(self.examples), self.largest, self.fine_print],
            figures=[
                Figure("chance", "This rule", CHANCE, self.chance, exact=True, leads=True),
                Figure("best_chance", "The best play", CHANCE, best_chance, exact=True, leads=True),
                Figure("p_bust", "The rule ends bust", CHANCE, self.p_bust, exact=True, leads=True),
                expected_loss(self.play.loss_cents),
            ],
            notes=[self.beside_best(best_chance)],
            more_json=lambda: {"lines": list(self.lines), "examples": list(self.examples)},
        )

    def card(self, best_chance: float) -> Report:
        """Return the report to carry."""
        aim = self.play.aim
        title = money(aim.bankroll) if aim.only_to_last else f"{money(aim.bankroll)} to {money(aim.goal)}"
        return Report(
            f"{title} over {aim.length}" if aim.rolls else title,
            terms=aim.as_terms(),
            sentences=self.numbered_lines,
            figures=[
                Figure("chance", "Succeeds", CHANCE, self.chance, exact=True, leads=True),
                Figure("p_bust", "Ends bust", CHANCE, self.p_bust, exact=True, leads=True),
            ],
            notes=[self.fine_print, self.beside_best(best_chance)],
            sections={
                "examples": Report("For example", sentences=self.examples),
                "largest": Report("How large it gets", sentences=[self.largest]),
            },
        )
