"""One system's section of a comparison's report: what each figure is called, and of what kind it is."""

from collections.abc import Iterator
from typing import Any

from core.comparison.costs import COST
from core.comparison.sentences import cautions, sentence
from core.comparison.system_result import SystemResult
from core.report.kinds import CHANCE, EDGE, MEAN_COUNT, MEAN_MONEY, MEAN_NET, MONEY, NET, Count, Kind
from core.report.parts import Figure, Report, Terms
from core.text.formatting import counted, json_dollars

_RARE_COUNT = Count(places=2)


def _figures(result: SystemResult) -> Iterator[Figure]:
    """Yield the figures that this result has, in the order in which they are shown."""

    def figure(key: str, label: str, kind: Kind, **options: Any) -> Figure | None:
        if key not in result.figures:
            return None
        value, *interval = result.figures[key]
        return Figure(key, label, kind, value, interval, exact=result.is_exact(key), **options)

    no_amount = "no figure" if result.needs.bets_by_its_money else "not known"
    figures = (
        figure("p_goal", "Reaches the goal", CHANCE, leads=True),
        figure("p_ahead", "Ends ahead", CHANCE, leads=not result.best.setup.goal),
        figure("p_bust", "Goes bust", CHANCE, leads=True),
        figure("p_behind", "Ends behind, but not bust", CHANCE),
        figure("p_even", "Breaks even", CHANCE),
        figure("p_ahead_not_bust", "Ends ahead, and not bust", CHANCE, shown=False),
        figure("expected_loss", "Cost a session", COST, leads=True),
        figure("cost_per_hour", "Cost an hour", COST),
        figure("median_net", "Median result", NET),
        # The cost estimates the same thing with far less noise.
        figure("mean_net", "Mean result", MEAN_NET, shown=False),
        figure("p5_net", "Bad night (5th percentile)", NET),
        figure("p25_net", "25th percentile", NET),
        figure("p75_net", "75th percentile", NET),
        figure("p95_net", "Good night (95th percentile)", NET),
        figure(
            "median_rolls_to_bust",
            "How long the money lasts (median)",
            Count(noun="roll"),
            unknown="all session",
        ),
        figure("p_bets_no_more", "Stops betting early", CHANCE),
        figure("mean_rolls", "Average rolls played", MEAN_COUNT),
        figure("mean_on_felt", "Average on the felt", MEAN_MONEY),
        figure("mean_total_bet", "Average total bet", MEAN_MONEY),
        figure("house_edge", "House edge on all money bet", EDGE),
        figure("median_drawdown", "Biggest downswing (median)", MONEY),
        figure("p95_drawdown", "Biggest downswing (1 night in 20)", MONEY),
        figure("p_cut_or_skipped", "Has to cut or skip a bet", CHANCE),
        figure("mean_cuts", "Bets cut in a session", _RARE_COUNT),
        figure("mean_skips", "Bets skipped in a session", _RARE_COUNT),
        figure("bankroll_95", "Bring, to last 19 times in 20", MONEY, unknown=no_amount),
        figure("bankroll_99", "Bring, to last 99 times in 100", MONEY, unknown=no_amount),
    )
    yield from filter(None, figures)
    for hour, (chance, *interval) in enumerate(result.lasting_each_hour(), 1):
        label = f"Still playing after {counted(hour, 'hour')}"
        yield Figure(f"p_lasting_hour_{hour}", label, CHANCE, chance, interval, exact=bool(result.solved))


def _more_json(result: SystemResult) -> dict[str, object]:
    lasting = [
        {"hours": hours, "chance": chance.value, "interval": (chance.low, chance.high)}
        for hours, chance in enumerate(result.lasting_each_hour(), 1)
    ]
    opening = result.needs.opening
    document: dict[str, object] = {
        "lasting": lasting,
        "exact": [figure.key for figure in _figures(result) if figure.exact],
        "summary": sentence(result),
        "warnings": cautions(result),
        "opening_bets": None if opening is None else json_dollars(opening),
        "idle_lines": sorted(result.best.idle_lines),
    }
    if result.solved:
        document |= {"left_out": result.left_out, "distribution": result.distribution}
    return document


def system_report(result: SystemResult) -> Report:
    """Return a system's section. Its notes warn of what did not go as written."""
    system = result.system
    about = {
        "name": system.name,
        "id": system.id,
        "description": system.description,
        "parameters": system.settings,
    }
    sentences = [sentence(result)]
    if not result.sample:
        sentences.append(f"The chance left out, which bounds the error, is {result.left_out:.0e}.")
    return Report(
        system.name,
        Terms(system.changes, about),
        sentences,
        list(_figures(result)),
        notes=cautions(result),
        more_json=lambda: _more_json(result),
    )
