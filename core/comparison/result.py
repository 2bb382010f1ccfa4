"""What a comparison found, for each system and for each pair of systems, and its report."""

from dataclasses import dataclass, field, replace
from itertools import combinations
from typing import Any, NamedTuple

from core.comparison.ranking import ranked, ranked_by, ranking_grid
from core.comparison.sentences import CERTAINTY, row_warning
from core.comparison.system_report import system_report
from core.comparison.system_result import SystemResult
from core.comparison.verdicts import ABOUT_GAPS, Verdict, verdict_grid, verdict_json
from core.report.data import as_json
from core.report.parts import Report, Terms
from core.report.tables import on_paper
from core.sessions.setup import Setup
from core.stats.estimates import Estimate
from core.stats.summaries import Moments
from core.text.formatting import counted


class Difference(NamedTuple):
    """One system's net less another's, session by session on the same dice.

    `first` and `second` are the places of the two systems in the comparison.
    """

    first: int
    second: int
    gap: Moments
    expected_gap: Moments  # with the luck taken out


@dataclass(frozen=True)
class Comparison:
    """The systems' results so far. `done` is the share of the work that is finished."""

    setup: Setup
    strategies: tuple[SystemResult, ...] = ()
    differences: tuple[Difference, ...] = field(default=(), repr=False)
    done: float = field(default=0, repr=False)

    @property
    def sessions(self) -> int:
        """Return how many sessions each system has played, which is 0 if they were only solved."""
        sample = self.strategies[0].sample if self.strategies else None
        return sample.sessions if sample else 0

    @property
    def seed(self) -> int:
        """The seed that gives the same sessions again."""
        return self.setup.seed

    @property
    def stopped(self) -> bool:
        """Return whether sampling ended short of the sessions that were asked for."""
        return 0 < self.sessions < self.setup.sessions

    def verdicts(self) -> list[Verdict]:
        """Return a verdict for each pair of systems. It is exact where both were solved."""
        verdicts = []
        for at, (first, second) in enumerate(combinations(self.strategies, 2)):
            exact = bool(first.solved and second.solved)
            if exact:
                a, b = first.figures["mean_net"], second.figures["mean_net"]
                gap = Estimate(a.value - b.value, a.low - b.high, a.high - b.low)
            else:
                gap = self.differences[at].expected_gap.cautious_mean()
            # Its interval is widened to hold that of the verdict, so that the two never disagree.
            mean_gap = self.differences[at].gap.mean.covering(gap) if self.differences else gap
            verdicts.append(Verdict(first.name, second.name, gap, mean_gap, exact))
        return verdicts

    @property
    def heading(self) -> str:
        """How the figures were found: by solving, by sampling, or both."""
        if not self.sessions:
            return "Solved exactly"
        if self.stopped:
            return f"Stopped after {self.sessions:,} of {counted(self.setup.sessions, 'session')}"
        sampled = counted(self.sessions, "session")
        solved = len([result for result in self.strategies if result.solved])
        systems = len(self.strategies)
        if solved == systems:
            return f"Solved exactly, beside a sample of {sampled}"
        if solved:
            return f"{sampled}, and {solved} of {systems} systems solved exactly"
        return sampled

    def _terms(self) -> Terms:
        words, values = self.setup.as_terms(seeded=bool(self.sessions))
        if self.sessions:
            values = {**values, "sessions": self.sessions, "stopped": self.stopped}
        changed = [f"{each.name}: {each.system.changes}" for each in self.strategies if each.system.changes]
        return Terms("; ".join([f"{self.heading}. {words}", *changed]), values)

    def report(self) -> Report:
        """Return the ranking, a verdict for each pair, and a section for each system."""
        verdicts = self.verdicts()
        sections = list(map(system_report, self.strategies))
        return Report(
            "a comparison of systems",
            self._terms(),
            grids=[
                ranking_grid(self.strategies, sections, self.setup),
                verdict_grid(verdicts, sampled=bool(self.sessions)),
            ],
            notes=[ABOUT_GAPS if verdicts else "", CERTAINTY if self.sessions else ""],
            sections={"strategies": sections},
            more_json=lambda: {"differences": list(map(verdict_json, verdicts))},
            abreast=True,
        )

    def printout(self) -> Report:
        """Return the report as the window has it: the ranking first, and all else in that order."""
        report = self.report()
        sections = [report.all_sections[at] for at in ranked(self.strategies)]
        paper = on_paper(replace(report, sections={"strategies": sections}))
        figures, ranking, differences = paper.grids
        notes = [*paper.sentences, *paper.notes]
        warnings = [f"{each.name}: {words}" for each in self.strategies if (words := row_warning(each))]
        sentences = [f"{ranked_by(self.setup)}.", *warnings]
        return replace(paper, sentences=sentences, grids=[ranking, figures, differences], notes=notes)

    def as_json(self) -> dict[str, Any]:
        """Return the document that the commands print as JSON. Its money is in dollars."""
        return as_json(self.report())
