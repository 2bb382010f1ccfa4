"""A search as far as it has got: its leaders, and its report."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from core.comparison.search.candidates import OBJECTIVES, Candidate, rolls_to_last
from core.comparison.search.race import recipes_for
from core.comparison.sentences import CERTAINTY, bets_no_more_words, cost_words, how_often
from core.report.data import as_json
from core.report.kinds import CHANCE, COUNT, MEAN_COUNT, MEAN_MONEY, TIME, Kind
from core.report.parts import Column, Figure, Grid, Report, Row, Terms
from core.sessions.setup import Setup, time_at_table
from core.stats.estimates import Estimate
from core.strategy.writing.recipes import Recipe
from core.text.formatting import DOLLAR, counted, money

_MOST_LEADERS = 20


def _spoken(recipe: Recipe) -> str:
    """Name a recipe as a player would, as in "Pass, Martingale from 4 units, leave $81 up"."""
    size = counted(recipe.size, "unit")
    stakes = f"{size} flat" if recipe.progression == "flat" else f"{recipe.progression} from {size}"
    limits = [
        f"{money(DOLLAR * dollars)} {way}"
        for dollars, way in ((recipe.win, "up"), (recipe.loss, "down"))
        if dollars
    ]
    leaving = f", leave {' or '.join(limits)}" if limits else ""
    return f"{recipe.base}, {stakes}{leaving}"


@dataclass(frozen=True, repr=False)
class Search:
    """A search as far as it has got. Scripts may rely on `tried`, `ranked` and `as_json()`.

    `objective` is a key of OBJECTIVES, `risk` is the largest chance of going bust that is allowed, and `done`
    is the share of the work that is finished. A "sweep" is a search that varies the numbers of one system.
    """

    setup: Setup
    objective: str
    risk: float = 1
    candidates: tuple[Candidate, ...] = ()
    varied: tuple[str, ...] = ()  # the names that a sweep varies
    done: float = 0

    @property
    def tried(self) -> int:
        """How many systems have been played."""
        return len(self.candidates)

    @cached_property
    def leaders(self) -> list[Candidate]:
        """The candidates within the risk, best first. Of two that are level, the cheaper comes first.

        A sweep lists them all. Any other search lists the best few, final ones first, and once it is
        finished only those.
        """

        def merit(candidate: Candidate) -> tuple[float, float]:
            return -round(candidate.value.value, 9), candidate.loss.value

        allowed = [each for each in self.candidates if each.bust.value <= self.risk + 1e-12]
        allowed.sort(key=merit)
        if self.varied:
            return allowed
        leaders = [each for each in allowed if each.final]
        if self.done != 1:
            leaders += [each for each in allowed if not each.final]
        return leaders[:_MOST_LEADERS]

    @cached_property
    def _recipes(self) -> dict[str, Recipe]:
        return {} if self.varied else {recipe.name: recipe for recipe in recipes_for(self.setup)}

    def label(self, candidate: Candidate) -> str:
        """Return what people call a candidate. Programs know it by its shorter `name`."""
        recipe = self._recipes.get(candidate.name)
        return _spoken(recipe) if recipe else candidate.name

    def ties(self, candidate: Candidate) -> bool:
        """Return whether this candidate is not the best, but has an interval that reaches the best one's."""
        best = self.leaders[0]
        return candidate is not best and candidate.value.high >= best.value.low - 1e-9

    @property
    def frontier(self) -> list[Candidate]:
        """The candidates that no other beats without a greater chance of going bust, safest first."""
        found: list[Candidate] = []
        for each in sorted(self.candidates, key=lambda each: (each.bust.value, -each.value.value)):
            if not found or each.value.value > found[-1].value.value:
                found.append(each)
        return found

    @property
    def aim(self) -> str:
        """The name of the figure that the search makes as large as it can. Survival says for how long."""
        words = OBJECTIVES[self.objective].words
        if self.objective == "survival":
            return f"{words} after {time_at_table(rolls_to_last(self.setup), self.setup.pace)}"
        return words

    def figures(self, candidate: Candidate) -> dict[str, Figure]:
        """Return a candidate's figures by their keys. The one that ranks it is `value`."""

        def figure(key: str, label: str, kind: Kind, estimate: Estimate, *, shown: bool = True) -> Figure:
            value, *interval = estimate
            return Figure(key, label, kind, value, interval, exact=candidate.exact, shown=shown)

        hours = Estimate(*(rolls / self.setup.pace for rolls in candidate.rolls))
        figures = (
            figure("value", self.aim, OBJECTIVES[self.objective].kind, candidate.value),
            figure("mean_hours", "Time played", TIME, hours),
            figure("p_bust", "Goes bust", CHANCE, candidate.bust),
            figure("expected_loss", "Cost", MEAN_MONEY, candidate.loss),
            figure("mean_rolls", "Rolls played", MEAN_COUNT, candidate.rolls, shown=False),
            figure("p_bets_no_more", "Bets no more", CHANCE, candidate.bets_no_more, shown=False),
        )
        return {each.key: each for each in figures}

    def value_words(self, candidate: Candidate) -> str:
        """Write the figure that ranks the candidate, followed by "exact" or its 95% interval."""
        value = self.figures(candidate)["value"]
        return f"{value.words} ({'' if value.exact else '95%: '}{value.certainty})"

    def time_played(self, candidate: Candidate) -> str:
        """Say how long the candidate's average session takes."""
        return self.figures(candidate)["mean_hours"].words

    def _verdict(self) -> str:
        """Name the winner, and say how well it does, how long it plays and what it costs."""
        if not self.leaders:
            return "No system that was tried keeps the chance of going bust that low."
        best = self.leaders[0]
        ties = sum(map(self.ties, self.leaders))
        level = f" {counted(ties, 'other')} cannot be told from it." if ties else ""
        lead = "Best" if best.final and self.done == 1 else "Best so far, which flatters it"
        sentences = [
            f"{lead}: {self.label(best)}.",
            f"{self.aim}: {self.value_words(best)}.{level}",
            f"It plays for {self.time_played(best)} on average, and goes broke {how_often(best.bust)}.",
            cost_words(best.loss.value, self.setup, "" if best.exact else "about "),
            bets_no_more_words(best.bets_no_more),
        ]
        return " ".join(sentences).strip()

    def _terms(self) -> Terms:
        words, values = self.setup.as_terms()
        stopped = self.done < 1
        tried = f"{counted(self.tried, 'system')} tried{' before it stopped' if stopped else ''}"
        risk = f", going bust at most {CHANCE.write(self.risk)} of the time" if self.risk < 1 else ""
        about = {"for": self.objective, "risk": self.risk, "tried": self.tried, "stopped": stopped}
        return Terms(f"{tried}{risk}. {words}", {**about, "sessions": self.setup.sessions, **values})

    def _ranking(self) -> Grid:
        figures = self.figures(self.leaders[0]).values() if self.leaders else ()
        columns = [
            Column("item", "", shown=False),
            Column("place", "", COUNT, shown=False),
            Column("standing", ""),
            Column("name", "", shown=False),
            Column("label", "System"),
            *(Column(each.key, each.label, shown=each.shown) for each in figures),
            Column("final", "", shown=False),
            *(Column(f"settings.{name}", name, COUNT, shown=False) for name in self.varied),
        ]
        rows: list[Row] = [
            (
                self.objective,
                place,
                "tie" if self.ties(each) else str(place),
                each.name,
                self.label(each),
                *self.figures(each).values(),
                each.final,
                *(each.settings[name] for name in self.varied),
            )
            for place, each in enumerate(self.leaders, 1)
        ]
        return Grid("ranked", columns, rows, in_json=False)

    @property
    def ranked(self) -> list[dict[str, Any]]:
        """The leaders as plain dictionaries, best first, with money in dollars."""
        return [self._entry(each) for each in self.leaders]

    def _entry(self, candidate: Candidate) -> dict[str, Any]:
        numbers = as_json(Report(candidate.name, figures=list(self.figures(candidate).values())))
        return {
            "name": candidate.name,
            "label": self.label(candidate),
            "source": candidate.source,
            **numbers,
            "interval": numbers["intervals"]["value"],
            "exact": candidate.exact,
            "final": candidate.final,
            "tie": self.ties(candidate),
            "settings": dict(candidate.settings),
        }

    def report(self) -> Report:
        """Return all that the search says: its verdict, its leaders and the winner's rules."""
        return Report(
            "a search",
            self._terms(),
            [self._verdict()],
            grids=[self._ranking()],
            notes=[] if all(each.exact for each in self.leaders) else [CERTAINTY],
            listing=self.leaders[0].source.strip() if self.leaders else "",
            more_json=lambda: {"ranked": self.ranked},
        )

    def as_json(self) -> dict[str, Any]:
        """Return the search as `craps search --json` prints it."""
        return as_json(self.report())

    def __repr__(self) -> str:
        return f"Search(for={self.objective!r}, tried={self.tried})"
