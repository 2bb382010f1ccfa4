"""Find the numbers in a line of words, each with the words that name it."""

import re
from typing import NamedTuple

from core.rolls.reader.names import FILLERS, VERBS, Role, is_unit, role_of, words_of
from core.rolls.reader.values import CALLS, as_faces, as_keys, could_be_roll, total

_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?"
    r"|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b\.?"
)
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_YEAR = r"(?:19|20)\d\d\b"
_DATES = (
    rf"{_YEAR}[-/.]\d\d?[-/.]\d\d?t?",
    rf"\d\d?[-/.]\d\d?[-/.](?:{_YEAR}|(?:1[3-9]|[2-9]\d)\b(?!-))",  # 5-9-10 could be three rolls
    rf"{_DAY}\.?[- ](?:of )?{_MONTH},?[- ]{_YEAR}|\d\d?-{_MONTH}-\d\d\b",
    rf"{_MONTH} {_DAY},? {_YEAR}",
    rf"^{_DAY}\.? {_MONTH}|{_MONTH} {_DAY}(?=\s*(?::|$))",  # May could be a shooter
)
_TIME = r"\d\d?:\d\d(?::\d\d(?:[.,]\d{3,6})?)?(?: ?[ap]m\b|z\b)?(?!\d)"
_COMMENT = r"^\s*(?:#(?!\w)|//).*|\s(?:#|//) (?!\d+:).*"
EMPTY_BRACKETS = r"(?<![^\W\d])(?:\( *\)|\[ *\]|\{ *\})"
_ASIDE = re.compile(
    rf"(?<![\w.-])(?:{'|'.join(_DATES)})(?:{_TIME})?|(?<![\w:]){_TIME}"
    rf"|https?://\S+|{_COMMENT}"
)
_VALUE = re.compile(
    r"(?P<die>\b(?:die|dice|d) ?[12]\s*[:=])"  # the 1 of 'Die 1:' is part of a name
    r"|(?<![\d.])(?<!\d,)(?<!\d, )\d(?: ?[-+/&] ?|\s*[,;]\s*| and (?:an? )?)\d(?!\d|\.\d)"
    r"(?=\s*[^\s\d,;]|\s*$|, [a-z])"
    r"|\d+(?:\.\d+)?"
)
_FOLLOWING = re.compile(r" ?([a-z]+\b|%)(?![:=]|[- ]out| ?[$\d])")  # the word after a number
_LETTER_OR_FIGURE = re.compile(r"[^\W_]")
_PUNCTUATION = re.compile(r'(?<!")""(?!")|[\s,;|\[\](){}]')  # a spreadsheet may write an empty cell as ""
_RULE = re.compile(r"(?=.*[^\s|]{3})[-=_*~#+:|`\u2500-\u257f\s]+|#|//")  # or an empty comment
_CALL = re.compile(rf"\b(?:{'|'.join(CALLS)}|seven(?=[- ]out))\b")


class Number(NamedTuple):
    """A number in a line, or two faces with a sign between them."""

    value: str
    name: str
    place: slice


def without_asides(line: str) -> str:
    """Return a line in lower case, with spaces in place of its dates, times, links, comments and quotes."""
    plain = line.replace("İ", "I").lower().replace('"', " ")  # İ would become two characters
    return _ASIDE.sub(lambda aside: " " * len(aside[0]), plain)


def sign_before_rolls(line: str) -> slice | None:
    """Return where the sign of a comment stands, if the comment is nothing but rolls."""
    comment = re.search(_COMMENT, line) if "#" in line or "//" in line else None
    if comment is None:
        return None
    text = comment[0].lstrip(" \t#/")
    values = re.findall(r"[^\s,;|()\[\]]+", re.sub(r"(?<=\d) (?:seven[- ])?out\b", "", text.lower()))
    if re.search(r"\d", text) and all(map(could_be_roll, values)):
        return slice(comment.start(), comment.end() - len(text))
    return None


def is_a_mark(text: str) -> bool:
    """Tell whether a text is only signs, such as a ditto or '?', and not just punctuation or a ruled line."""
    if _LETTER_OR_FIGURE.search(text):
        return False
    if re.search(EMPTY_BRACKETS, text):
        return True
    return bool(_PUNCTUATION.sub("", text)) and not _RULE.fullmatch(text.strip(" \t,;"))


def numbers_in(line: str) -> list[Number]:
    """Return the numbers of a line. The name of each is the words since the number before it.

    A subject is dropped, so 'Ann threw' and 'Bob threw' are one name. A unit, as in '8 rolls', is a name too.
    """
    text = without_asides(line)
    numbers = []
    start = 0
    for match in _VALUE.finditer(text):
        if match["die"]:
            continue
        words = [word for word in words_of(text[start : match.start()]) if word not in FILLERS]
        if words and words[-1] in VERBS:
            words = words[-1:]
        following = _FOLLOWING.match(text, match.end())
        if following and is_unit(following[1]):
            words = ["count of", following[1]]
        numbers.append(Number(match[0], " ".join(words), slice(*match.span())))
        start = match.end()
    return numbers


def is_named_otherwise(name: str) -> bool:
    """Tell whether the word just before a number says that it is no roll, as in 'Friday, table 3'."""
    last_word = name.removesuffix(" #").rpartition(" ")[2]
    return name.startswith("count of") or role_of(last_word) in (Role.TURN, Role.OTHER)


def loose_rolls(line: str) -> list[Number]:
    """Return the numbers of a title or a note that neither their names nor their range rule out."""
    numbers = numbers_in(line)
    spoilt = re.findall(rf"\b(\d)-{_MONTH}", line.lower())
    if len(spoilt) == len(numbers) == 1:  # one date in a title, as a spreadsheet writes it
        return []
    run = line.strip(" \t,;").lower()
    if len(run) > len("2025") and (as_keys(run) or as_faces(run)):
        return numbers
    in_range = [each for each in numbers if all(map(could_be_roll, re.split(r"\s*[,;]\s*", each.value)))]
    return [each for each in in_range if not is_named_otherwise(each.name)]


def called_total(line: str) -> int | None:
    """Return the total that a line calls in words, as 'Seven out!' does, or None."""
    text = without_asides(line).strip(" \t.!,;")
    if text in ("out", "x"):
        return 7
    call = _CALL.search(text)
    return total(call[0] if call else text)
