import re
import shutil

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from core import HouseRules, InputError
from core.comparison.batch import first_batch
from core.sessions.playback import play_back_session
from core.sessions.setup import setup_of
from core.strategy.errors import ScriptError
from core.strategy.reading import parse
from core.strategy.reading.parse import phrases
from core.strategy.system import BUILT_IN, built_in, read_system, system_of
from core.strategy.writing.editor_support import completions, highlights
from core.strategy.writing.upgrade import with_each
from core.work.jobs import finish
from tests.helpers import ROOT, playback

MARTINGALE = """name "Martingale"
remember wager = unit

when pass loses: set wager to wager * 2
when pass wins: set wager to unit
before each roll if point is off: bet wager on pass
"""
DONT = 'name "Café"\nbefore each roll if point is off:\n    bet 10 on don\'t pass  # the dark side\n'


def stakes(actions, rolls="4 5", head=""):
    source = f"{head}\nbefore each roll if rolls is {len(rolls.split()) - 1}:\n{actions}"
    return {name: cents // 100 for name, cents in playback(source, rolls).frames[-1].bets.stakes.items()}


def test_a_file_reads_aloud():
    assert playback(MARTINGALE, "2 2 7 7").net == 1000


@pytest.mark.parametrize(
    ("amount", "dollars"),
    [
        ("2 + 3 * 4", 14),
        ("(2 + 3) times 4", 20),
        ("15 / 2", 7),
        ("0.1 * 3 * 100", 30),
        ("17 mod 5 - -4", 6),
        ("$1,000", 1000),
        ("min(9, 30, 12) + max(1, 2)", 11),
        ("step 9 of (5, 6, 7) + step 0 of (1, 2)", 8),
        ("step point - 2 of (1, total * 2, 3)", 8),
        ("if point is 4 and not total is in inside then 10 else 20", 10),
        ("if point is off or 1 > 2 then 1 / 0 else 6", 6),
        ("if net is not 0 and 1 / net > 0 then 5 else 6", 6),
        ("rail / 1000 + shooters + rolls + minimum", 17),
        ("die1 * 10 + die2", 13),
        ("3 units", 15),
    ],
)
def test_amounts(amount, dollars):
    assert stakes(f"bet {amount} on field") == {"field": dollars}


@pytest.mark.parametrize(
    ("actions", "expected"),
    [
        ("bet 1 unit on across except (point, 10)", {"place 5": 5, "place 6": 6, "place 8": 6, "place 9": 5}),
        ("bet 10 on place the point", {"place 4": 10}),
        ("bet 20 each on buy outside except 4", {"buy 5": 20, "buy 9": 20, "buy 10": 20}),
        ("for each n in (4, 6): bet n on hard n", {"hard 4": 4, "hard 6": 6}),
        ("for each n in across except point: if n > 8: bet n on lay n", {"lay 9": 9, "lay 10": 10}),
        ("lay to win 10 on lay 4 and 6", {"lay 4": 20, "lay 6": 12}),
        ("bet 10 on put 6; bet min(max odds, 35) on put 6", {"put 6": 10, "put odds 6": 35}),
        (
            "bet 6 each on inside, bet stake on inside + count of place bets on field, take down inside",
            {"field": 28},
        ),
        ("bet 5 on pass and field and take down everything", {"pass": 5}),
        (
            "bet 1 on yo, any 7, C & E and horn high 12",
            {"eleven": 1, "any seven": 1, "c and e": 1, "horn high 12": 1},
        ),
    ],
)
def test_bets(actions, expected):
    assert stakes(actions) == expected


def test_variables_for_each_number_and_their_resets():
    head = "remember seen = 5 for each number, reset each shooter\n"
    head += "after each roll: set seen at total to seen at total + 1"
    assert stakes("bet seen at 6 on field", "4 6 6 2", head) == {"field": 7}
    assert stakes("bet seen at 6 on field", "4 6 6 7 2", head) == {"field": 5}


def test_win_rules_come_before_after_rules_and_a_push_fires_neither():
    head = """remember log = 0
    before each roll if point is off: bet 5 on don't pass
    after each roll: set log to log * 10 + 3
    when don't pass wins: set log to log * 10 + 1
    when don't pass loses: set log to log * 10 + 2"""
    assert stakes("bet log on field", "12 3 2", head)["field"] == 313


def test_a_bet_that_has_no_such_number_is_counted_as_skipped():
    assert playback("before each roll: bet 5 on place point", "2 3").skips == 2


@pytest.mark.parametrize(
    "saved",
    [
        DONT.upper().replace("CAFÉ", "Café").encode(),
        DONT.replace("10", "$10").replace("    ", "\t").encode("utf-8-sig"),
        DONT.replace('"Café"', "“Café”").replace("'", "’").encode("cp1252"),
        DONT.replace("\n", "\r\n").encode("utf-16"),
        DONT.replace("\n", "\r").encode(),
        DONT.replace(" on", "\u00a0on").rstrip().encode("utf-32"),
    ],
)
def test_files_as_people_save_them(tmp_path, saved):
    (tmp_path / "mine.craps").write_bytes(saved)
    system = read_system(tmp_path / "mine.craps")
    assert (system.name, playback(system.source, "2 3").net) == ("Café", 2000)


RULE = "before each roll: "


@pytest.mark.parametrize(
    ("source", "line", "column", "cause"),
    [
        ("", 1, 1, "no rule yet"),
        (RULE + "bet 5 on feild", 1, 28, "Did you mean 'field'"),
        (RULE + "bet 5 on pass ods", 1, 33, "Did you mean 'pass odds'"),
        ("befor each roll: leave", 1, 1, "Did you mean 'before each roll'"),
        ("after each rol: leave", 1, 1, "Did you mean 'after each roll'"),
        ("remember wager = 1\n" + RULE + "bet wagr on pass", 2, 23, "Did you mean 'wager'"),
        (RULE + "bet 5 on place 7", 1, 34, "must be 4, 5, 6, 8, 9 or 10"),
        (RULE + "bet 5 on place", 1, 28, "Say which number"),
        (RULE + "bet 5", 1, 24, "ends too soon"),
        ("before each roll bet 5 on pass", 1, 18, "colon is missing"),
        (RULE + "bet its stake on pass", 1, 23, "only in a 'when"),
        (RULE + "if net: leave", 1, 22, "Expected a condition"),
        (RULE + "\n if net > 0:\n  leave", 2, 2, "needs an 'end'"),
        (RULE + "bet max odds on field", 1, 35, "Odds go only behind"),
        (RULE + "call pass off", 1, 24, "always works"),
        (RULE + "set point to 4", 1, 23, "not a variable"),
        (RULE + "bet min(net, 1,500) on pass", 1, 32, "one number or a list"),
        ("remember field = 1", 1, 10, "word of the language"),
        ('name "Open', 1, 6, "no closing quote"),
        ("bet 5 on pass", 1, 1, "Say when"),
        ("import os", 1, 1, "a right line: before each roll"),
        (RULE + "bet __import__ on pass", 1, 23, "Nothing is called"),
    ],
)
def test_errors_say_where_and_why(source, line, column, cause):
    with pytest.raises(ScriptError, match=re.escape(cause)) as raised:
        system_of(source, "")
    assert (raised.value.line, raised.value.column) == (line, column)


PAST_A_LIMIT = {
    "size": "#" * 20_001,
    "brackets": RULE + "bet " + "(" * 5000 + "1",
    "signs": RULE + "bet " + "-" * 5000 + "1 on pass",
    "nots": RULE + "if " + "not " * 4000 + "1 > 0: leave",
    "ifs": RULE + "if 1 > 0: " * 1000 + "leave",
    "loops": RULE + "".join(f"for each n{n} in across: " for n in range(12)) + "leave",
    "variables": "".join(f"remember v{n} = 0\n" for n in range(101)),
    "digits": RULE + "bet " + "9" * 5000 + " on pass",
}


@pytest.mark.parametrize("name", PAST_A_LIMIT)
def test_limits(name):
    with pytest.raises(ScriptError, match="limit"):
        system_of(PAST_A_LIMIT[name], "")


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        ("bet 5 / point on field", "Division by zero"),
        ("bet 5 mod point on field", "Division by zero"),
        ("set x to x * x", "Overflow"),
        ("bet 1000000 * 1000000 * x on field", "Overflow"),
        ("bet 5 - x on field", "below zero"),
    ],
)
def test_faults_in_play_name_the_line(action, cause):
    with pytest.raises(ScriptError, match=f"line 3.*{cause}"):
        playback(f"remember x = 100\nbefore each roll:\n{action}", "2 2 2 2 2")


def test_a_bet_that_this_table_lacks_is_refused_before_play():
    with pytest.raises(InputError, match=r"line 5.*Crapless craps has no don't pass"):
        built_in("dont-pass").program(HouseRules(crapless=True))


WORDS = [" ".join(words) for words in phrases() if words[0] != "hop"] + ["\n", "6", "x", '"a"'] * 12


@st.composite
def mutated(draw):
    words = re.split("( )", built_in(draw(st.sampled_from(BUILT_IN))).source)
    for _ in range(draw(st.integers(1, 3))):
        words[draw(st.integers(0, len(words) - 1))] = draw(st.sampled_from(WORDS))
    return "".join(words)


@given(
    st.text(max_size=60)
    | st.lists(st.sampled_from(WORDS), max_size=12).map(lambda w: RULE + " ".join(w))
    | mutated()
)
@settings(max_examples=600)
@pytest.mark.slow
def test_any_text_parses_or_gets_a_located_error(text):
    try:
        assert system_of(text, "mine").name
    except ScriptError as error:
        assert error.line >= 1 and error.column >= 1 and error.cause


def joined(*parts):
    return st.tuples(*(st.just(p) if isinstance(p, str) else p for p in parts)).map(" ".join)


def one_of(text):
    return st.sampled_from(text.split("|"))


amounts = st.recursive(
    one_of(
        "0|7|2 units|x|point|total|rolls|rail / 9|count of come|stake on inside|y at point"
        "|stake on place total"
    ),
    lambda inner: (
        joined("(", inner, one_of("+|* 0.5 +"), inner, ")")
        | joined("min(", inner, ",", inner, ")")
        | joined("(if", inner, "> 5 then", inner, "else 6)")
        | joined("step", inner, "of (5,", inner, ")")
    ),
    max_leaves=3,
)
tests = one_of("point is on|roll is hard|net < 0 or point is off|not total in inside") | joined(
    amounts, one_of("<|is|>="), amounts
)
bets = one_of(
    "pass|come|don't pass|don't come|field|inside except point|place total|buy 4|lay 6|put 8"
    "|fire|all|horn|come odds"
)
actions = (
    joined("bet", amounts, "on", bets)
    | joined(one_of("bet max odds|bet 3x odds"), "on", one_of("pass|come|put|don't come"))
    | joined("set", one_of("x|y at total"), "to min(99,", amounts, ")")
    | one_of(
        "take down everything|call everything off|call place on|if net > 60: leave|lay to win 7 on don't pass"
    )
    | joined("for each n in across except point: if", tests, ": bet n on buy n")
)
triggers = one_of(
    "before each roll|before each roll|after each roll|after a seven-out"
    "|when everything wins|when inside loses"
)
rules = joined(triggers, st.just("") | joined("if", tests), ":", actions, "\n", actions)


@given(
    st.lists(rules, min_size=1, max_size=4),
    st.sampled_from([HouseRules(), HouseRules(rounding="cent", vig="up front")]),
)
@settings(max_examples=60)
@pytest.mark.slow
def test_any_valid_system_ends_conserves_money_and_plays_alike_in_any_lane(lines, house):
    text = "remember x = 5\nremember y = 6 for each number, reset each point\n" + "\n".join(lines)
    try:
        system = system_of(with_each(text), "any")
    except ScriptError as error:
        assume("does too much on one roll" not in str(error))  # a loop under 'everything' can pass that limit
        raise
    setup = setup_of(house, bankroll=200, rolls=25, sessions=40, seed=3, stop_win=150)
    nets = finish(first_batch(system, setup)).nets
    assert nets.min() >= -setup.bankroll
    for session in (1, 40):
        night = finish(play_back_session(system, setup, session))
        assert night.net == nets[session - 1]
        assert all(frame.bets.rail >= 0 for frame in night.frames)
        if house.vig == "on win":
            assert night.net == sum(frame.record.gain_cents for frame in night.frames)


def test_the_examples_in_the_docs_parse():
    examples = re.findall(
        r"```craps\n(.*?)```", (ROOT / "docs" / "language.md").read_text("utf-8"), re.DOTALL
    )
    assert len([system_of(example, "") for example in examples]) >= 2


def test_help_for_the_editor():
    assert completions("bet 5 on dont c") == (
        6,
        [
            f"don't come{rest}"
            for rest in ("", *(f"{odds} {n}" for odds in ("", " odds") for n in (4, 5, 6, 8, 9, 10)))
        ],
    )
    assert completions('name "fie') == (0, [])
    assert [kind for *_, kind in highlights("bet $5 on Don’t Pass # why")] == [
        "keyword",
        "number",
        "keyword",
        "bet",
        "comment",
    ]


@pytest.mark.parametrize("tables", ["kept", "cut short", "of another grammar", "with nowhere to go"])
@pytest.mark.slow
def test_the_parser_is_the_same_whatever_became_of_its_kept_tables(tables, tmp_path, monkeypatch):
    sources = [built_in(id).source for id in BUILT_IN]
    trees = [parse.parse(source) for source in sources]
    build, kept = parse._grammar.__wrapped__, tmp_path / "__pycache__" / "language.pickle"
    monkeypatch.setattr(parse, "FOLDER", tmp_path)
    if tables != "with nowhere to go":
        kept.parent.mkdir()
    shutil.copy(ROOT / "resources" / "language.lark", tmp_path)
    if tables == "of another grammar":
        (tmp_path / "language.lark").write_text('start: "leave"')
    build()
    assert kept.exists() == (tables != "with nowhere to go")
    if tables == "cut short":
        kept.write_bytes(kept.read_bytes()[:50_000])
    shutil.copy(ROOT / "resources" / "language.lark", tmp_path)

    grammar = build()
    monkeypatch.setattr(parse, "_grammar", lambda: grammar)
    assert [parse.parse(source) for source in sources] == trees
