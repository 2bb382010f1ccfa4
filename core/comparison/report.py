"""Write a comparison as text and as spreadsheet rows."""

import textwrap

from core.comparison.measures import MEAN, MEAN_NET, measures_of, shown_rows
from core.comparison.result import Comparison, Verdict
from core.comparison.sentences import cautions, sentence
from core.comparison.system_result import SystemResult
from core.sessions.setup import Setup
from core.text.formatting import columns, counted

VERDICT_HEADERS = ("Which costs less?", "Verdict", "Gap a session", "How sure (95%)")


def heading(comparison: Comparison) -> str:
    """Say how the figures were found: by solving, by sampling, or both."""
    if not comparison.sessions:
        return "Solved exactly"
    if comparison.stopped:
        return f"Stopped after {comparison.sessions:,} of {counted(comparison.setup.sessions, 'session')}"
    sampled = counted(comparison.sessions, "session")
    solved = len([result for result in comparison.strategies if result.solved])
    systems = len(comparison.strategies)
    if solved == systems:
        return f"Solved exactly, beside a sample of {sampled}"
    if solved:
        return f"{sampled}, and {solved} of {systems} systems solved exactly"
    return sampled


def terms_words(setup: Setup) -> str:
    """Describe the terms without the seed. The description begins with the dice, even fair ones."""
    if setup.dice.fair:
        return f"Fair dice, {setup.terms}"
    return setup.terms


def caption(comparison: Comparison) -> str:
    """Return a line that says all that a reader needs to run the comparison again."""
    terms = terms_words(comparison.setup)
    if comparison.sessions:
        terms += f", seed {comparison.seed}"
    changed = [f"{each.name}: {each.system.changes}" for each in comparison.strategies if each.system.changes]
    return "; ".join([f"{heading(comparison)}. {terms}", *changed])


def verdict_cells(verdict: Verdict) -> tuple[str, str, str, str]:
    """Return the cells under `VERDICT_HEADERS`: the pair, which loses less, the gap and its certainty."""
    gap = verdict.gap if verdict.gap.value >= 0 else verdict.gap.negated
    return (
        f"{verdict.first} against {verdict.second}",
        f"{verdict.loses_less} loses less" if verdict.loses_less else "A tie",
        MEAN.write(gap, exact=verdict.exact),
        "exact" if verdict.exact else MEAN.interval(gap),
    )


def _system_text(result: SystemResult) -> str:
    """Write one system's name, summary, warnings and figures."""
    rows = [(f"  {label}", value, certainty) for label, value, certainty in shown_rows(result)]
    notes = [sentence(result), *cautions(result)]
    if result.sample:
        grid = columns([("", "", "95% interval"), *rows])
    else:
        grid = columns(row[:2] for row in rows)
        notes.append(f"The chance left out, which bounds the error, is {result.left_out:.0e}.")
    words = [textwrap.fill(note, 100, initial_indent="  ", subsequent_indent="  ") for note in notes]
    return "\n".join([result.name, *words, grid])


def as_text(comparison: Comparison) -> str:
    """Write the report that the commands print: each system, and then each pair."""
    parts = [caption(comparison), *map(_system_text, comparison.strategies)]
    if verdicts := comparison.verdicts():
        parts.append(columns([VERDICT_HEADERS, *map(verdict_cells, verdicts)], left=2))
    return "\n\n".join(parts)


def as_rows(comparison: Comparison) -> list[list[object]]:
    """Return the rows of a spreadsheet: the settings, each system's figures, and then each pair's."""
    rows: list[list[object]] = [["system", "measure", "value", "low_95", "high_95", "method"]]
    rows += _settings_rows(comparison)
    for result in comparison.strategies:
        rows += _system_rows(result)
    for verdict, gap in zip(comparison.verdicts(), comparison.mean_gaps(), strict=True):
        pair, words, *_ = verdict_cells(verdict)
        rows.append([pair, "mean_gap", *MEAN_NET.numbers(gap)])
        rows.append([pair, "verdict", words])
        rows.append([pair, "expected_gap", *MEAN_NET.numbers(verdict.gap)])
    return rows


def _settings_rows(comparison: Comparison) -> list[list[object]]:
    settings = comparison.setup.as_json()
    house_rules = settings.pop("rules")
    settings.update(house_rules)
    settings["sessions"] = comparison.sessions
    settings["stopped"] = comparison.stopped
    dice = comparison.setup.dice
    settings["dice"] = dice.warning or dice.title
    return [["settings", name, value] for name, value in settings.items()]


def _system_rows(result: SystemResult) -> list[list[object]]:
    name = result.name
    rows: list[list[object]] = [[name, "description", result.system.description]]
    for key, value in result.system.settings.items():
        rows.append([name, f"parameter {key}", value])
    for measure in measures_of(result):
        method = "exact" if result.is_exact(measure.key) else "sampled"
        rows.append([name, measure.key, *measure.numbers(result), method])
    method = "exact" if result.solved else "sampled"
    for hour, chance in enumerate(result.lasting_each_hour(), 1):
        rows.append([name, f"p_lasting_hour_{hour}", *chance, method])
    return rows
