"""Define the side bets."""

from collections.abc import Iterator
from dataclasses import replace

from core.game.rules import Event, event_of, points
from core.table.definition import Ban, Bet, Collection, When
from core.table.house_rules import HouseRules


def side_bets(rules: HouseRules) -> Iterator[Bet]:
    """Yield the fire, small, tall and all bets, which mark off numbers over many rolls."""

    def side(kind: str, collection: Collection, under_way: When, made: str) -> Bet:
        return Bet(
            kind,
            lambda *_: None,  # its collection decides it, never one roll alone
            from_a_dollar=True,
            collection=collection,
            closed=Ban(under_way, f"The {{bet}} bet is made {made}."),
            contract=Ban(under_way, "The {bet} bet is under way"),
            played_out=under_way,
        )

    fire = Collection(
        points(crapless=rules.crapless),
        lambda point, total: event_of(point, total) is Event.POINT_MADE,
        lambda point, total: event_of(point, total) is Event.SEVEN_OUT,
        dict(zip((4, 5, 6), rules.fire_pays, strict=True)),
    )
    yield side("fire", fire, When.NOT_NEW_SHOOTER, "before a shooter's first roll")
    small, tall = tuple(range(2, 7)), tuple(range(8, 13))
    for kind, numbers, pays in (
        ("small", small, rules.small_tall_pays),
        ("tall", tall, rules.small_tall_pays),
        ("all", small + tall, rules.all_pays),
    ):
        every_roll = replace(fire, marks=lambda *_: True, ends=lambda _, total: total == 7)
        collection = replace(every_roll, numbers=numbers, pays={len(numbers): pays})
        yield side(kind, collection, When.NOT_AFTER_SEVEN, "before a shooter's first roll or just after a 7")
