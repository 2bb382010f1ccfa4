"""This is the grammar of calls: the forms that a call may take, and the reader that matches words to them.

In a form, `a|b` is either word, `?` marks what may be left out, and a word in capitals is a slot:

    BETS, DESTINATION   a phrase that names bets (see `call_phrases`)
    AMOUNT              money: '30', 'thirty', '$30', 'a quarter'
    MONEY               the same, but not a plain number, where that could be a number on the table
    UNITS               'a unit', 'two units'
    MINIMUM             'the minimum'
    SHARING             'each', 'apiece' or 'total'
    KIND                'place', 'buy' or 'lay', said before the amount
    TIMES               'double', 'full' and so on, or the 3 of '3x odds'
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from core.table.call import MOST_ODDS, ODDS_MULTIPLES, Call, Verb
from core.table.call_phrases import Crowd, OnNumber, Phrase, read_phrase
from core.table.call_words import Words, is_amount, number_of, words_of
from core.table.names import GROUPS
from core.text.errors import InputError, did_you_mean, quoted
from core.text.formatting import listed

_FORMS = {
    Verb.REPEAT: ("same bet|bets", "repeat"),
    Verb.ODDS: ("take|lay? TIMES x|times? odds", "take|lay? TIMES x|times? odds on|behind BETS"),
    Verb.TAKE_DOWN: ("take down|off BETS", "remove BETS", "take? BETS down"),
    Verb.OFF: ("turn|call? BETS? are|is|im? back? off", "turn|call off BETS", "off on BETS"),
    Verb.ON: (
        "turn|call? BETS are|is? back? on|working",
        "turn|call|im? back? on|working",
        "i am working",
        "turn|call on BETS",
        "im? working on BETS",
    ),
    Verb.AS_USUAL: ("turn|call? BETS are|is? back? as usual",),
    Verb.POWER_PRESS: ("power press BETS?",),
    Verb.HALF_PRESS: ("half press BETS?",),
    Verb.PARLAY: ("parlay BETS?",),
    Verb.MOVE: ("move BETS to DESTINATION",),
    Verb.PRESS: (
        "press up? BETS? up?",
        "press up? BETS? up? by? UNITS SHARING?",
        "press BETS up? by|up AMOUNT SHARING?",
        "press BETS MONEY SHARING?",
        "go|press? up UNITS SHARING? on? BETS",
        "press UNITS SHARING? on? BETS",
        "go|press? up AMOUNT SHARING? on BETS",
        "go up on BETS by? UNITS SHARING?",
        "take? BETS up UNITS SHARING?",
        "add|another UNITS SHARING? on|to? BETS SHARING?",
        "UNITS more SHARING? on? BETS",
    ),
    Verb.PRESS_TO: (
        "press up? BETS up? to AMOUNT SHARING?",
        "press|go? up? to AMOUNT SHARING? on? BETS SHARING?",
    ),
    Verb.REGRESS: (
        "regress BETS? by? UNITS SHARING?",
        "regress BETS by AMOUNT SHARING?",
        "go|come? down UNITS SHARING? on? BETS",
        "take? BETS down UNITS SHARING?",
    ),
    Verb.REGRESS_TO: (
        "regress BETS? down? to AMOUNT SHARING?",
        "regress down? to AMOUNT SHARING? on? BETS SHARING?",
        "regress|take? BETS? down? to table? MINIMUM",
        "regress|go|come? down? to table? MINIMUM on? BETS",
    ),
    Verb.TAKE_TO: (
        "make BETS look like AMOUNT SHARING?",
        "take|bring BETS up|down? to AMOUNT SHARING?",
        "BETS up|down to AMOUNT SHARING?",
        "take down BETS to AMOUNT SHARING?",
        "go|come|take? myself? down to AMOUNT SHARING? on? BETS SHARING?",
    ),
    Verb.ADD: (
        "bet? AMOUNT more SHARING? on? BETS SHARING?",
        "add|another another? AMOUNT SHARING? on|to? BETS SHARING?",
        "BETS for another AMOUNT SHARING?",
    ),
    Verb.BET: (
        "bet? AMOUNT SHARING? on? BETS SHARING?",
        "bet|make? BETS SHARING? for|to AMOUNT SHARING?",
        "KIND AMOUNT SHARING? on|against BETS SHARING?",
        "BETS MONEY SHARING?",
    ),
}
_ODDS_FORMS = ("take|lay? odds of|for? AMOUNT", "take|lay AMOUNT odds")  # these bet on the odds
_EVERY_FORM = [(Call(verb), tuple(form.split())) for verb, forms in _FORMS.items() for form in forms]
_EVERY_FORM += [(Call(Verb.BET, Phrase((Crowd.ODDS,))), tuple(form.split())) for form in _ODDS_FORMS]

_SLOT_WORDS = {
    "MINIMUM": ("minimum", "min"),
    "SHARING": ("each", "apiece", "total"),
    "KIND": ("place", "buy", "lay"),
    "TIMES": (*ODDS_MULTIPLES, *MOST_ODDS),
}
# A refusal shows the examples of the first of these words that was said.
_EXAMPLES = {
    "power": ("power press the 6",),
    "half": ("half press the 6",),
    "parlay": ("parlay the 6",),
    "regress": ("regress to 66 inside", "regress the 6 to 18", "regress to the minimum"),
    "press": ("press the 6", "press the 6 one unit", "press inside to 110"),
    "move": ("move my 5 to the 10",),
    "make": ("make the 6 look like 42",),
    "add": ("add 6 to the 6",),
    "another": ("another 6 on the 6",),
    "more": ("6 more on the 6",),
    "take": ("take down the 9", "take me down", "take the 6 to 42"),
    "remove": ("remove the 9",),
    "down": ("take down the 9", "down to 18 on the 6"),
    "up": ("go up a unit on the 6",),
    **dict.fromkeys(("turn", "off", "working"), ("turn me off", "turn me on", "the 6 off", "I'm working")),
    **dict.fromkeys(("odds", "behind"), ("30 behind the line", "double odds", "full odds")),
    **dict.fromkeys(("no", "lay", "against"), ("no 10 for 40", "lay the 4 for 40", "40 against the 10")),
    "buy": ("buy the 10 for 25",),
    "place": ("place the 6 for 18",),
    "hop": ("1 hop 3-4", "3 hop the eights", "4 hop the hard ways"),
    "horn": ("4 horn", "5 horn high yo"),
    "hard": ("5 hard 6", "4 hardways"),
    "same": ("same bet",),
}
_ANY_EXAMPLES = ("66 inside", "5 yo", "18 on the 6", "20 on the line")
_OPENING_WORDS = frozenset({*_EXAMPLES, *_SLOT_WORDS["TIMES"], "go", "bet", "im", "everything", "bets"})
_NAMES_A_BET = ("hard", "horn", "hop", "no", "lay", "against", "buy", "place", "odds", "behind")
_LONGEST = 200  # characters


def calls_in(text: object) -> list[Call]:
    """Read all that the player said, or raise InputError with examples of what the dealer takes."""
    if not isinstance(text, str) or len(text) > _LONGEST:
        raise InputError(f"A call is a text of at most {_LONGEST} characters. {examples(())}")
    calls: list[Call] = []
    for words in _sentences(words_of(text)):
        if found := _read_calls(words):
            calls += found
        elif phrase := read_phrase(words):
            calls.append(Call(Verb.BET, phrase))  # the dealer will ask how much
        else:
            raise _not_understood(words)
    if not calls:
        raise InputError(f"Say what to bet. {examples(())}")
    return calls


def examples(words: Words) -> str:
    """Return a sentence with examples of the verb among these words."""
    calls = next((calls for verb, calls in _EXAMPLES.items() if verb in words), _ANY_EXAMPLES)
    return f"Try {listed(map(quoted, calls), 'or')}."


def _not_understood(words: Words) -> InputError:
    """Return the refusal of these words. It may mend the spelling of a group, but never offers a bet."""
    hints = [did_you_mean(word, GROUPS, 0.85) for word in words if word not in GROUPS]
    hint = next(filter(None, hints), "")
    return InputError(f"The dealer does not understand {quoted(' '.join(words))}.{hint} {examples(words)}")


def _sentences(words: Words) -> Iterator[Words]:
    """Yield the runs of words between each ';' or 'then', without loose commas."""
    sentence: list[str] = []
    for word in (*words, ";"):
        if word in (";", "then"):
            while sentence and sentence[-1] in (",", "and"):
                sentence.pop()
            if sentence:
                yield tuple(sentence)
            sentence = []
        elif sentence or word != ",":
            sentence.append(word)


@lru_cache(1024)
def _read_calls(words: Words) -> tuple[Call, ...]:
    """Read one call, or else several that are joined by commas or 'and'. Return none if neither fits."""
    if call := _read_call(words):
        return (call,)
    for at in reversed(range(1, len(words) - 1)):
        if words[at] not in (",", "and"):
            continue
        before = words[:at]
        after = words[at + 2 :] if words[at + 1] == "and" else words[at + 1 :]
        first = _read_call(before)
        rest = _read_calls(after) if first else ()
        if first and rest and _starts_afresh(first, rest[0], after[0]):
            return (first, *rest)
    return ()


def _starts_afresh(first: Call, second: Call, opening: str) -> bool:
    """Say whether the second call cannot be the end of the first's list, as in 'press 6 and 8 for 30'."""
    if is_amount(opening):
        return bool(second.amount or second.units) and not second.bets_came_first
    if first.amount and first.bets_came_first:
        return True
    return opening in _OPENING_WORDS and (opening not in _NAMES_A_BET or not first.bets_came_first)


@lru_cache(1024)
def _read_call(words: Words) -> Call | None:
    """Return the call of the first form that takes all of these words."""
    for blank, form in _EVERY_FORM:
        for call in _matches(form, words, blank):
            if not call.kind:
                return call
            if with_kind := _with_kind(call, "against" in words):
                return with_kind
    return None


def _with_kind(call: Call, against: bool) -> Call | None:
    """Give the numbers in 'lay 40 on the 10' their kind. Return None if the call contradicts itself."""
    if not call.bets or (against and call.kind != "lay"):
        return None
    targets = []
    for target in call.bets.targets:
        if not isinstance(target, OnNumber) or target.kind:
            return None
        targets.append(OnNumber(target.word, call.kind))
    return replace(call, bets=Phrase(tuple(targets), call.bets.excepted))


def _matches(form: Words, words: Words, call: Call) -> Iterator[Call]:
    """Yield the call, with its slots filled, for each way in which the form takes all of the words."""
    if not form:
        if not words:
            yield call
        return
    part = form[0].removesuffix("?")
    for length, filled in _fillings(part, words, call):
        yield from _matches(form[1:], words[length:], filled)
    if form[0].endswith("?"):
        yield from _matches(form[1:], words, call)


def _fillings(part: str, words: Words, call: Call) -> Iterator[tuple[int, Call]]:
    """Yield each way for one part of a form to take the first words: how many, and the call so far."""
    if not words:
        return
    word = words[0]
    if part in ("BETS", "DESTINATION"):
        for length in range(len(words), 0, -1):
            phrase = read_phrase(words[:length])
            if phrase and part == "BETS":
                yield length, replace(call, bets=phrase, bets_came_first=not call.amount)
            elif phrase:
                yield length, replace(call, destination=phrase)
    elif part in ("AMOUNT", "MONEY"):
        if is_amount(word) and (part == "AMOUNT" or word.startswith("$")):
            yield 1, replace(call, amount=word)
    elif part == "UNITS":
        if word.endswith(" units"):
            yield 1, replace(call, units=word.removesuffix(" units"))
    elif part == "TIMES" and number_of(word) and words[1:2] in (("x",), ("times",)):
        yield 1, replace(call, times=word)
    elif word in _SLOT_WORDS.get(part, ()):
        yield 1, replace(call, **{part.lower(): word})  # type: ignore[arg-type]
    elif word in part.split("|"):
        yield 1, call
