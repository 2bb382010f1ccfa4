"""The grammar of calls: the forms that a call may take, and the reader that matches words to them.

In a form, `a|b` is either word, `?` marks what may be left out, and a word in capitals is a slot:

    BETS, DESTINATION   a phrase that names bets (see `call_phrases`)
    AMOUNT              money: '30', 'thirty', '$30', 'a quarter'
    LAST                an amount straight after the bets, which `call_doubts` checks if it is a plain number
    UNITS               'a unit', 'two units'
    MINIMUM             'the minimum'
    SHARING             'each', 'apiece' or 'total'
    KIND                'place', 'buy' or 'lay', said before the amount
    SIDE                'take' or 'lay', said of odds
    TIMES               'double', 'full' and so on, or the 3 of '3x odds'

A form must take every word, and fills each slot once, so no word is dropped.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import dropwhile, pairwise
from typing import NamedTuple

from core.game.dice import TOTALS
from core.table.calls.call import MOST_ODDS, ODDS_MULTIPLES, Call, Question, Verb, Waiting
from core.table.calls.phrases import Crowd, OnNumber, Phrase, read_phrase
from core.table.calls.words import Words, is_amount, number_of, words_of
from core.table.names import spelling_hint
from core.table.vocabulary import NUMBER_WORDS
from core.text.errors import InputError, quoted
from core.text.formatting import listed

_FORMS = {
    Verb.REPEAT: ("same bet|bets", "repeat"),
    Verb.ODDS: ("SIDE? TIMES x|times? odds", "SIDE? TIMES x|times? odds on|behind BETS"),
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
    Verb.POWER_PRESS: ("power|full press BETS?",),
    Verb.HALF_PRESS: ("half press BETS?",),
    Verb.PARLAY: ("parlay BETS?",),
    Verb.MOVE: ("move BETS to DESTINATION",),
    Verb.PRESS: (
        "press BETS LAST SHARING?",
        "press up? BETS? up?",
        "press up? BETS? up? by? UNITS SHARING?",
        "press BETS up? by|up AMOUNT SHARING?",
        "go|press? up UNITS SHARING? on? BETS",
        "press UNITS SHARING? on? BETS",
        "go|press? up AMOUNT SHARING? on BETS",
        "go up on BETS by? UNITS SHARING?",
        "take? BETS up UNITS SHARING?",
        "add|another UNITS SHARING? on|to? BETS SHARING?",
        "UNITS more SHARING? on? BETS",
    ),
    Verb.UP_TO: (
        "press up? BETS up? to AMOUNT SHARING?",
        "press|go? up? to AMOUNT SHARING? on? BETS SHARING?",
        "take|bring? BETS up to AMOUNT SHARING?",
    ),
    Verb.DOWN_TO: (
        "take|bring? BETS down to AMOUNT SHARING?",
        "take down BETS to AMOUNT SHARING?",
        "go|come|take? myself? down to AMOUNT SHARING? on? BETS SHARING?",
    ),
    Verb.REGRESS: (
        "regress BETS? by? UNITS SHARING?",
        "regress BETS by AMOUNT SHARING?",
        "go|come? down UNITS SHARING? on? BETS",
        "take? BETS down UNITS SHARING?",
    ),
    Verb.REGRESS_TO: (
        "regress|drop BETS? down? to AMOUNT SHARING?",
        "regress|drop down? to AMOUNT SHARING? on? BETS SHARING?",
        "regress|drop|take? BETS? down? to table? MINIMUM",
        "regress|go|come? down? to table? MINIMUM on? BETS",
    ),
    Verb.TAKE_TO: (
        "make BETS look like AMOUNT SHARING?",
        "take|bring|bet|make? BETS SHARING? to AMOUNT SHARING?",
    ),
    Verb.ADD: (
        "bet? AMOUNT more SHARING? on? BETS SHARING?",
        "add|another another? AMOUNT SHARING? on|to? BETS SHARING?",
        "BETS for another AMOUNT SHARING?",
    ),
    Verb.BET: (
        "bet? AMOUNT SHARING? on? BETS SHARING?",
        "make it AMOUNT SHARING? on? BETS SHARING?",
        "bet? UNITS SHARING? on? BETS SHARING?",
        "bet|make? BETS SHARING? for AMOUNT SHARING?",
        "KIND AMOUNT SHARING? on|against BETS SHARING?",
        "bet|make? BETS LAST SHARING?",
    ),
}
_ODDS_FORMS = ("SIDE? odds of|for? AMOUNT", "SIDE AMOUNT odds")  # these bet on the odds
_EVERY_FORM = [(Call(verb), tuple(form.split())) for verb, forms in _FORMS.items() for form in forms]
_EVERY_FORM += [(Call(Verb.BET, Phrase((Crowd.ODDS,))), tuple(form.split())) for form in _ODDS_FORMS]

_SLOT_WORDS = {
    "MINIMUM": ("minimum", "min"),
    "SHARING": ("each", "apiece", "total"),
    "KIND": ("place", "buy", "lay"),
    "SIDE": ("take", "lay"),
    "TIMES": (*ODDS_MULTIPLES, *MOST_ODDS),
}
# A refusal shows the examples of the first of these words that was said.
_EXAMPLES = {
    "power": ("power press the 6",),
    "half": ("half press the 6",),
    "parlay": ("parlay the 6",),
    "regress": ("regress to 66 inside", "regress the 6 to 18", "regress to the minimum"),
    "drop": ("drop the 6 and 8 to 12",),
    "press": ("press the 6", "press the 6 one unit", "press inside to 110"),
    "move": ("move my 5 to the 10",),
    "make": ("make the 6 look like 42", "make it 88 inside"),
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
    "easy": ("1 easy 4", "1 each easy 4 and easy 10"),
    "horn": ("4 horn", "5 horn high yo"),
    "hard": ("5 hard 6", "4 hardways"),
    "same": ("same bet",),
}
_ANY_EXAMPLES = ("66 inside", "5 yo", "18 on the 6", "20 on the line")
_OPENING_WORDS = frozenset({*_EXAMPLES, *_SLOT_WORDS["TIMES"], "go", "bet", "im", "everything", "bets"})
_NAMES_A_BET = ("hard", "easy", "horn", "hop", "no", "lay", "against", "buy", "place", "odds", "behind")
_PREPOSITIONS = frozenset({"on", "against", "behind"})
_LONGEST = 200  # characters


class _Taken(NamedTuple):
    """A part of a form, and the words that it took."""

    part: str
    words: Words


def calls_in(text: object) -> list[Call]:
    """Read all that the player said, or raise InputError with examples of what the dealer takes."""
    if not isinstance(text, str) or len(text) > _LONGEST:
        raise InputError(f"A call is a text of at most {_LONGEST} characters. {examples(())}")
    calls: list[Call] = []
    for words in _sentences(words_of(text)):
        if len(words) == 2 and (both := _one_spoken_number(*words)):
            raise Question(f"Is that ${both}? Say the amount in figures, and then the bet.")
        if found := _read_calls(words):
            calls += found
        elif phrase := read_phrase(words):
            calls.append(Call(Verb.BET, phrase))  # the dealer will ask how much
        else:
            raise _not_understood(words)
    if not calls:
        raise InputError(f"Say what to bet. {examples(())}")
    return calls


def answered(waiting: Waiting | None, text: object) -> list[Call]:
    """Return the waiting calls as answered, or none unless the text is only 'each' or 'total'."""
    if not waiting or not isinstance(text, str) or len(text) > _LONGEST:
        return []
    words = words_of(text)
    if len(words) != 1 or words[0] not in _SLOT_WORDS["SHARING"]:
        return []
    calls = list(waiting.calls)
    calls[waiting.at] = replace(calls[waiting.at], sharing=words[0])
    return calls


def _one_spoken_number(first: str, second: str) -> int:
    """Return the 250 that 'two fifty' may be, or 0 if the words are not of that kind."""
    hundreds = NUMBER_WORDS.get(first, 0)
    rest = NUMBER_WORDS.get(second, 0)
    return 100 * hundreds + rest if 0 < hundreds < 10 and rest > max(TOTALS) else 0


def examples(words: Words) -> str:
    """Return a sentence with examples of the verb among these words."""
    calls = next((calls for verb, calls in _EXAMPLES.items() if verb in words), _ANY_EXAMPLES)
    return f"Try {listed(map(quoted, calls), 'or')}."


def _not_understood(words: Words) -> InputError:
    """Return the refusal of these words. It may mend the spelling of a name, but never guesses at a bet."""
    hint = spelling_hint(list(dropwhile(lambda word: is_amount(word) or word == "on", words)))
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
        for call in _matches(form, words, blank, _Taken("", ())):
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


def _matches(form: Words, words: Words, call: Call, before: _Taken) -> Iterator[Call]:
    """Yield the call, with its slots filled, for each way in which the form takes all of the words."""
    if not form:
        if not words:
            yield call
        return
    part = form[0].removesuffix("?")
    for length, filled in _fillings(part, words, call, before):
        taken = _Taken(part, words[:length])
        yield from _matches(form[1:], words[length:], filled, taken)
    if form[0].endswith("?"):
        yield from _matches(form[1:], words, call, before)


def _fillings(part: str, words: Words, call: Call, before: _Taken) -> Iterator[tuple[int, Call]]:
    """Yield each way for one part of a form to take the first words: how many, and the call so far."""
    if not words:
        return
    word = words[0]
    if part in ("BETS", "DESTINATION"):
        for length in range(len(words), 0, -1):
            phrase = read_phrase(words[:length])
            if phrase and part == "BETS":
                touches = before.part == "AMOUNT" and _PREPOSITIONS.isdisjoint(words[:length])
                came_first = not (call.amount or call.units)
                yield (
                    length,
                    replace(call, bets=phrase, bets_came_first=came_first, amount_touches_bets=touches),
                )
            elif phrase:
                yield length, replace(call, destination=phrase)
    elif part == "AMOUNT":
        if is_amount(word):
            yield 1, replace(call, amount=word)
    elif part == "LAST":
        if is_amount(word) and not (number_of(word) and _has_a_run(before.words)):
            other = read_phrase((*before.words, word))
            yield 1, replace(call, amount=word, amount_touches_bets=True, bets_if_no_amount=other)
    elif part == "UNITS":
        if word.endswith(" units"):
            yield 1, replace(call, units=word.removesuffix(" units"))
    elif part == "TIMES" and number_of(word) and words[1:2] in (("x",), ("times",)):
        yield 1, replace(call, times=word)
    elif word in _SLOT_WORDS.get(part, ()) and not getattr(call, part.lower()):
        yield 1, replace(call, **{part.lower(): word})  # type: ignore[arg-type]
    elif word in part.split("|"):
        yield 1, call


def _has_a_run(words: Words) -> bool:
    """Say whether two plain numbers stand side by side. One more after them is not taken for the amount."""
    return any(number_of(first) and number_of(second) for first, second in pairwise(words))
