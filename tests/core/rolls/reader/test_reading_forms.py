"""Known rolls, written in generated forms with noise, come back as those rolls or as a question."""

import json
import random
from collections import Counter
from itertools import groupby, zip_longest
from operator import itemgetter

import pytest

from core.game.dice import ROLLS, TOTALS
from core.game.rules import POINTS, Event, event_of, point_after
from core.rolls.reader.questions import Question
from core.rolls.reader.read import read_text
from core.rolls.reader.recipe import Recipe

NAMES = ("Ann", "Bob", "Mary Jane", "Zoé", "Player 2")
STARTS = (
    "",
    "",
    "{n}. ",
    "Roll {n}: ",
    "#{n} ",
    "21:{minute:02} ",
    "{who} threw ",
    "[{n}] {who} rolled ",
    "{who}: ",
)
WITH_FACES = (
    *("{a}-{b}", "{a} + {b} = {t}", "{t} ({a}, {b})", "({a},{b}) = {t}", "[{a} {b}] {t}", "{a} and {b}"),
    *("d1={a} d2={b}", "{a} {b} {t}", "{a}, {b} for {t}", "{t} = {a}+{b}", "({a}, {b})", "{a}/{b} total {t}"),
)
WITH_TOTALS = ("{t}", "{t}", "{t}{mark}", "{called}")
ENDS = ("", "", "", ".", " bankroll ${money}", ", bet 5", " # cold")
NOISE = (
    *("", "Friday night, table 3", "2024-03-05", "The point is 6", "Bankroll: 10", "-----", "New shooter"),
    *("Bet 5 on the 6 and 8", "You win 10", "12 rolls so far", "Seven out!", "Place 6 pays 7"),
)
TITLES = ("Craps log", "Friday night, table 3", "2024-03-05", "Bankroll: 300", "# my rolls", "Seed 42")
FOOTERS = (
    "Rolls: {n}",
    "Losses: 6",
    "Total rolls: {n}",
    "Average: 7.1",
    "Sevens: 3",
    "{n} rolls",
    "Net: -65",
)
# For a natural, craps, a point set, a point made, a seven-out and any other roll. @ is the usual line.
STORIES = (
    ("@\nYou win", "@\nYou lose", "@\nPoint: {t}", "@\nYou win", "@\nSeven out", "@"),
    (
        "@\n{t} wins",
        "@\n{t} is craps",
        "@\nPoint is {t}",
        "@",
        "@\n7 out, sorry",
        "@\nNo {point}, roll again",
    ),
    ("@", "@", "@\nMarker on {t}; odds pay 3:2", "@\nPass pays 1 to 1", "@", "@\nPoint is still {point}"),
    ("@", "@", "@", "@", "@", "@"),
    ("Natural: {t}", "Craps: {t}", "Point: {t}", "@", "@", "@"),
    ("@", "@", "@", "@", "Seven out", "@"),
)
PROMPTS = ("", "", "Enter your bet: 5", "Again? (1 = yes, 2 = no) 1")
SUMMARIES = (
    ("Total,Count", "{t},{n}"),
    ("Sum\tSeen", "{t}\t{n}"),
    ("Totals:", "{t}: {n}"),
    ("", "{t:2} {bar}"),
)
CELLS = {
    "Roll #": "{n}",
    "Shooter": "{who}",
    "Hand": "{hand}",
    "Point": "{point}",
    "Bet": "5",
    "Bankroll": "{money}",
    "Time": "21:{minute:02}",
    "Notes": "{note}",
}
ROLL_CELLS = (
    {"Die 1": "{a}", "Die 2": "{b}"},
    {"Red": "{a}", "Blue": "{b}", "Sum": "{t}"},
    {"Dice": "{a}-{b}"},
    {"Total": "{t}"},
    {"Result": "{t}{mark}"},
)


def facts(source, rolls):
    point, hand = None, 1
    for n, roll in enumerate(rolls, 1):
        a, b, t = *roll, roll.total
        out = event_of(point, t) is Event.SEVEN_OUT
        called = {11: "yo"}.get(t, f"hard {t}" if a == b and t in POINTS else t)
        mark = " out" if out else "*" * (t == point)
        words = {"who": NAMES[hand % 5], "note": source.choice(["", "", "hot", "2 beers"]), "mark": mark}
        numbers = {"n": n, "a": a, "b": b, "t": t, "hand": hand, "point": point or "", "minute": n % 60}
        yield (
            words
            | numbers
            | {"called": called, "event": event_of(point, t), "money": source.randrange(20, 400)}
        )
        point, hand = point_after(point, t), hand + out


def as_printout(source, rolls):
    line = (
        source.choice(STARTS) + source.choice(source.choice([WITH_FACES, WITH_TOTALS])) + source.choice(ENDS)
    )
    noise = source.choice([0, 0.1, 0.5])
    for each in facts(source, rolls):
        yield line.format(**each)
        if source.random() < noise:
            yield source.choice(NOISE)


def cells_of(source):
    cells = [[pair] for pair in source.sample(list(CELLS.items()), source.randrange(5))]
    cells.insert(source.randint(0, len(cells)), list(source.choice(ROLL_CELLS).items()))
    return dict(pair for group in cells for pair in group)


def as_table(source, rolls):
    cells, separator = cells_of(source), source.choice([",", ";", "\t", " | "])
    yield from source.sample(NOISE[:3], source.randrange(3))
    yield separator.join(cells)
    for each in facts(source, rolls):
        yield separator.join(cells.values()).format(**each)
        yield from [""] * (source.random() < 0.05)


def as_bare_table(source, rolls):
    row = source.choice([",", ";", "; ", "\t", " | "]).join(cells_of(source).values())
    return (row.format(**each) for each in facts(source, rolls))


def as_aligned_table(source, rolls):
    cells, side = cells_of(source), source.choice("<>")
    rows = [[cell.format(**each) for cell in cells.values()] for each in facts(source, rolls)]
    for row in [cells] * (source.random() < 0.7) + rows:
        yield "".join(f"{cell:{side}12}" for cell in row)


def as_json(source, rolls):
    cells = cells_of(source)
    texts = [{key: cell.format(**each) for key, cell in cells.items()} for each in facts(source, rolls)]
    objects = [
        {key: int(text) if text.isdigit() else text or None for key, text in each.items()} for each in texts
    ]
    whole = [json.dumps({"table": 3, "log": objects}, indent=1)]
    return source.choice([map(json.dumps, objects), [json.dumps(objects)], whole])


def as_hands(source, rolls):
    start = source.choice(["", "Shooter {hand}: ", "{who}: ", "{hand}) "])
    roll, separator = source.choice([*WITH_TOTALS, "{a}-{b}", "({a},{b})"]), source.choice([" ", ", ", "\t"])
    for _, (first, *rest) in groupby(facts(source, rolls), itemgetter("hand")):
        yield start.format(**first) + separator.join(roll.format(**each) for each in (first, *rest))
        yield from source.sample(NOISE, source.random() < 0.3)


def as_columns(source, rolls):
    roll, separator = source.choice(["{t}", "{t}{mark}", "{a}-{b}"]), source.choice(",;\t")
    hands = groupby(facts(source, rolls), itemgetter("hand"))
    columns = [[f"Shooter {n}", *(roll.format(**each) for each in hand)] for n, hand in hands]
    return map(separator.join, zip_longest(*columns, fillvalue=""))


def as_wrapped_lines(source, rolls):
    roll = source.choice(["{t}", "{a}-{b}", "{a}{b}", "{a} {b}", "{a}+{b}={t}", "{t} {a}-{b}", "{a} {b} {t}"])
    separator, width = source.choice([" ", ", ", "; ", "\t"]), source.choice([3, 5, 10, 100])
    values = [roll.format(**each) for each in facts(source, rolls)]
    return (separator.join(values[at : at + width]) for at in range(0, len(values), width))


def as_game(source, rolls):
    line = source.choice(
        ["You rolled {a} + {b} = {t}", "Rolled: {a}, {b}", "Roll #{n}: {t}", "You rolled a {t}."]
    )
    point_set = source.choice(["Point is {t}", "You need a {t} to win", "Point established: {t}"])
    after = {
        "*": source.choice(["You win!", "Winner {t}!", "You made your point of {t}"]),
        " out": source.choice(["Seven out", "Sorry, 7 out. Balance: {money}"]),
    }
    yield from source.sample(TITLES, source.randrange(3))
    for each in facts(source, rolls):
        yield line.format(**each)
        if each["mark"]:
            yield after[each["mark"]].format(**each)
        elif not each["point"] and each["t"] in POINTS:
            yield point_set.format(**each)
    yield from (footer.format(n=len(rolls)) for footer in source.sample(FOOTERS, source.randrange(3)))


def as_story(source, rolls):
    """Each event has words of its own, and a remark may repeat the roll or the point."""
    usual = source.choice(["{t}", "Rolled {t}", "You got {t}", "Dice: {a}, {b}", "Roll {n}: {t}"])
    lines = dict(zip(Event, source.choice(STORIES), strict=True))
    prompt = source.choice(PROMPTS)
    for each in facts(source, rolls):
        if prompt and not each["point"]:
            yield prompt
        yield lines[each["event"]].replace("@", usual).format(**each)


def with_a_summary(source, rolls):
    log = list(source.choice([as_table, as_printout, as_hands, as_wrapped_lines])(source, rolls))
    heading, row = source.choice(SUMMARIES)
    counts = Counter(roll.total for roll in rolls)
    summary = [heading, *(row.format(t=t, n=counts[t], bar="#" * counts[t]) for t in TOTALS)]
    return source.choice([[*log, "", *summary], [*summary, "", *log]])


def written(write, seed):
    source = random.Random(seed)
    rolls = source.choices(ROLLS, k=source.choice([8, 20, 60]))
    return "\n".join(write(source, rolls)), rolls


TABLES = [as_table, as_bare_table, as_aligned_table, as_columns, as_json]
TEXTS = [as_printout, as_game, as_story, as_hands, as_wrapped_lines]


@pytest.mark.parametrize("write", [*TABLES, *TEXTS, with_a_summary])
@pytest.mark.slow
def test_never_other_rolls(write):
    unaided = 0
    for seed in range(120):
        text, rolls = written(write, seed)
        try:
            log = read_text(text, Recipe())
        except Question:
            continue
        unaided += 1
        assert list(log.totals) == [roll.total for roll in rolls], text
        assert not log.has_faces or log.first(99) == list(map(str, rolls)), text
    assert unaided or write is as_columns  # columns under names are always asked about
