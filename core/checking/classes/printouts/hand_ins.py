"""Say whose each file is, by its name, and whether it could be a printout."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from core.checking.classes.printouts.files import Files
from core.text.decoding import decode
from core.text.errors import InputError

_MOODLE = re.compile(r"(?P<name>.*?)_(?P<id>\d+)_assignsubmission_.*")
_CANVAS = re.compile(r"(?P<name>.*?)(?P<late>_LATE|_late)?_(?P<id>\d+)_(?P<file>\d{1,18})_.+")
_SOURCE_CODE = re.compile(
    r"\.(pyw?|ipynb|java|kt|scala|[ch](pp)?|cc|cxx|cs|vb|bas|[jt]sx?|rb|go|rs|swift|php|pl|lua|jl|r|rmd|m"
    r"|hs|rkt|scm|lisp|pas|f90|dart|asm|sh|bat|ps1|sql)",
    re.IGNORECASE,
)
_OTHER_KIND = re.compile(
    r"\.(pdf|rtf|docx?|odt|pages|xlsx?|html?|css|xml|svg|png|jpe?g|zip|jar|class|exe|iml|sln|\w+proj|toml)",
    re.IGNORECASE,
)
_CODE_LINE = re.compile(
    r"^[ \t]*(import |#include|def |class |public |using )|\b(print\w*|randint)\(", re.MULTILINE
)
_FEWEST_CODE_LINES = 3
_MOST_WORDINGS = 40  # more than the print statements of any homework


class Owner(NamedTuple):
    """The student who handed a file in. `id` is the one that Canvas or Moodle gave, if any."""

    name: str
    id: str = ""


class HandIn(NamedTuple):
    """One file of a student's. Of two, the one with the greater `turn` came later."""

    path: str
    turn: int = 0
    is_late: bool = False


@dataclass(frozen=True)
class Printouts:
    """What a class handed in, by path: the `texts` that may be printouts, and what each other file is."""

    texts: Mapping[str, str]
    others: Mapping[str, str] = field(default_factory=dict)
    keys: Mapping[str, Any] = field(default_factory=dict)  # the teacher's, as `settled_as_json` gives them

    def as_json(self) -> dict[str, Any]:
        """Return the form in which the printouts are stored."""
        return {"texts": dict(self.texts), "others": dict(self.others), "keys": dict(self.keys)}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Printouts":
        """Return the printouts that `as_json` was called on."""
        return cls(stored["texts"], stored["others"], stored["keys"])


def _check_was_printed(text: str) -> None:
    """Refuse code or prose that was saved as text. A printout says the same few things again and again."""
    lines = [re.sub(r"[\W\d]+", "", line) for line in text.split("\n") if line.strip()]
    wordings = len(set(lines))
    if 2 * wordings <= len(lines):
        return
    if len(_CODE_LINE.findall(text)) >= _FEWEST_CODE_LINES:
        raise InputError("source code")
    if wordings > _MOST_WORDINGS:
        raise InputError("not a program's output")


def _text_of(path: str, content: bytes) -> str:
    """Return a file's text, or raise an InputError that says in a few words why it is no printout."""
    ending = PurePosixPath(path).suffix
    if _SOURCE_CODE.fullmatch(ending):
        raise InputError("source code")
    if _OTHER_KIND.fullmatch(ending):
        raise InputError("not plain text")
    try:
        text = decode(content)
    except InputError:
        raise InputError("not plain text") from None
    if not re.search(r"[\d⚀-⚅]", text):
        raise InputError("no numbers in it")
    _check_was_printed(text)
    return text


def printouts_among(files: Files) -> Printouts:
    """Set apart the files that cannot be printouts, or raise an InputError if that is all of them."""
    texts, others = {}, {}
    for path in sorted(files):
        try:
            texts[path] = _text_of(path, files[path])
        except InputError as error:
            others[path] = str(error)
    if not texts:
        found = "".join(f" {path} is not a printout: {kind}." for path, kind in list(others.items())[:3])
        raise InputError(f"No printout was found. Each must be a text file of what a program printed.{found}")
    return Printouts(texts, others)


def _outer_folders(paths: Collection[str], texts: Collection[str]) -> int:
    """Return how many folders, one inside another, hold the whole class."""
    depth = 0
    while all(path.count("/") > depth for path in texts):
        if len({path.split("/")[depth] for path in paths if path.count("/") > depth}) != 1:
            break
        depth += 1
    return depth


def _named_by_a_site(path: str) -> tuple[Owner, HandIn] | None:
    parts = path.split("/")
    for part in parts:
        if match := _MOODLE.fullmatch(part):
            return Owner(match["name"] or match["id"], match["id"]), HandIn(path)
    for part in reversed(parts):
        if match := _CANVAS.fullmatch(part):
            owner = Owner(match["name"] or match["id"], match["id"])
            return owner, HandIn(path, int(match["file"]), bool(match["late"]))
    return None


def hand_ins_of(printouts: Printouts) -> dict[Owner, list[HandIn]]:
    """Return each student's files, in the order of the students' names.

    A loose file that is no printout is nobody's, since it may be the teacher's own.
    """
    paths = [*printouts.texts, *printouts.others]
    depth = _outer_folders(paths, printouts.texts)
    found: dict[Owner, list[HandIn]] = {}
    for path in paths:
        parts = path.split("/")[depth:]
        if named := _named_by_a_site(path):
            owner, hand_in = named
        elif len(parts) > 1:
            owner, hand_in = Owner(parts[0]), HandIn(path)
        elif path in printouts.texts:
            owner, hand_in = Owner(re.sub(r"(?<=.)\.[a-zA-Z]{1,4}$", "", parts[0])), HandIn(path)
        else:
            continue
        found.setdefault(owner, []).append(hand_in)
    return {owner: found[owner] for owner in sorted(found, key=lambda owner: owner.name.casefold())}
