"""A rule short enough to remember that comes close to a plan, in words and with its own exact chance."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from core.planning.aim import Aim
from core.planning.best.play import BestPlay
from core.planning.figures import expected_loss, ranking
from core.planning.pocket_rule.play import Chase, RulePlayer
from core.planning.pocket_rule.search import best_rule
from core.report.kinds import CHANCE
from core.report.parts import Figure, Report
from core.table.definition import spoken
from core.text.formatting import DOLLAR, counted, money
from core.work.jobs import Job, mapped

_PART_WORDS = {2: "half", 3: "a third", 4: "a quarter", 5: "a fifth", 7: "a seventh"}
_SEARCH_SHARE = 0.9  # of the work


@dataclass(frozen=True)
class PocketRule:
    """A rule of at most three lines, what following it comes to, and the best play's chance beside it."""

    lines: tuple[str, ...]
    chance: float
    best_chance: float
    p_bust: float
    loss_cents: float
    fine_print: str = ""  # what a player may wonder about the lines

    @property
    def expected_loss(self) -> float:
        """The dollars that following the rule loses on average."""
        return self.loss_cents / DOLLAR

    @property
    def beside_best(self) -> str:
        """A sentence that sets the rule's chance beside the best play's."""
        own, best = CHANCE.write(self.chance), CHANCE.write(self.best_chance)
        if own == best:
            return f"This rule's chance is {own}, as is the best play's."
        if self.chance > self.best_chance:
            return f"This rule's chance is {own}, against {best} for the plan, which bets in other steps."
        return f"This rule's chance is {own}, against {best} for the best play."

    @property
    def numbered_lines(self) -> list[str]:
        """The lines as they stand on the card."""
        return [f"{number}. {line}" for number, line in enumerate(self.lines, 1)]

    def report(self) -> Report:
        """Return the rule and its figures, to go within its plan's report."""
        return Report(
            "A rule to remember",
            sentences=[*self.numbered_lines, self.fine_print],
            figures=[
                Figure("chance", "This rule", CHANCE, self.chance, exact=True, leads=True),
                Figure("best_chance", "The best play", CHANCE, self.best_chance, exact=True, leads=True),
                Figure("p_bust", "The rule ends bust", CHANCE, self.p_bust, exact=True, leads=True),
                expected_loss(self.loss_cents),
            ],
            notes=[self.beside_best],
            more_json=lambda: {"lines": list(self.lines)},
        )

    def card(self, plan: BestPlay, familiar: Mapping[str, float]) -> Report:
        """Return the report to carry: with the plan's terms, and ranked among it and familiar systems."""
        systems = ranking({plan.title: plan.chance, "This rule": self.chance, **familiar})
        return replace(self.report(), title="a pocket card", terms=plan.aim.as_terms(), grids=[systems])


def _when(aim: Aim, chase: Chase) -> str:
    """Say in which games the player chases the target."""
    short = f"short of {money(chase.target)}"
    if chase.last_rolls is None:
        return f"When {short}"
    minutes = counted(round(60 * chase.last_rolls / aim.pace), "minute")
    return f"If you start a game {short} in the last {minutes} ({counted(chase.last_rolls, 'roll')})"


def _raised_bet(parts: int) -> str:
    """Say how large the line bet is during a chase."""
    if parts == 1:
        return "the shortfall"
    return f"{_PART_WORDS[parts]} of the shortfall (or of your money, if that is less)"


def rule_lines(player: RulePlayer, chase: Chase | None) -> tuple[str, ...]:
    """Put a rule into words that leave nothing to choose."""
    aim = player.aim
    stake = money(player.stake)
    opening = f"Bet {stake} on {spoken(player.bet)} every game"
    if chase is None:
        return (f"{opening}, with no odds, until the time is up.",)

    has_odds = aim.rules.odds != 0
    add_odds = f"{'take' if player.bet == 'pass' else 'lay'} just enough odds for a win to get you there"
    if aim.rolls is None:
        first = f"{opening}, and stop as soon as you have {money(aim.goal)}."
    else:
        first = f"{opening}, with no odds, until the time is up."
    actions = []
    if chase.parts:
        actions.append(f"raise the bet to {_raised_bet(chase.parts)}")
    if has_odds:
        actions.append(add_odds)
    if not actions:
        return (first,)
    second = f"{_when(aim, chase)}, {', and '.join(actions)}."

    chips = "whole dollars" if player.chip == DOLLAR else f"{money(player.chip)} chips"
    third = f"Round up to {chips}"
    if has_odds:
        third += f", and to odds that pay exactly in {chips}"
    third += ". If that is too much, bet the most that your money and the limits allow"
    if aim.most and chase.parts:
        third += f", with at most {money(aim.largest_stake)} on the line"
    if player.stake > DOLLAR * aim.rules.minimum:
        third += f". With under {stake}, go home"
    return first, second, f"{third}."


def _fine_print(player: RulePlayer, chase: Chase | None) -> str:
    """Explain a target that is not the goal, and a raised bet that may need no odds."""
    sentences = ["A game starts at each come-out roll."]
    if chase and chase.target > player.aim.goal:
        sentences.append(f"{money(chase.target)} is over your goal because you must go on betting after it.")
    if chase and chase.parts:
        sentences.append(
            f"Never bet under {money(player.stake)}, and add no odds if the bet alone is enough."
        )
    return " ".join(sentences)


def pocket_rule(plan: BestPlay) -> Job[PocketRule]:
    """Find a rule of at most three lines, on one side, whose chance comes close to the plan's."""
    found = yield from mapped(best_rule(plan.aim), lambda done: _SEARCH_SHARE * done)
    figures = yield from mapped(found.player.figures(found.chase), lambda _: _SEARCH_SHARE)
    lines = rule_lines(found.player, found.chase)
    fine_print = _fine_print(found.player, found.chase)
    return PocketRule(lines, figures.chance, plan.chance, figures.p_bust, figures.loss_cents, fine_print)
