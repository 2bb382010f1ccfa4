"""Sets of house rules that are saved under a name, such as a casino's."""

from collections.abc import Callable
from dataclasses import asdict
from typing import NamedTuple

from core.store.home import Home, cause_of
from core.store.recent import Recent, Record
from core.table.house_rules import PRESETS, UNNAMED, HouseRules
from core.text.errors import InputError, quoted
from core.text.formatting import listed

LONGEST_NAME = 30


class _Saved(NamedTuple):
    name: str
    rules: HouseRules


def _record(saved: _Saved) -> Record:
    return {"name": saved.name, "rules": asdict(saved.rules)}


def _saved(record: Record) -> _Saved:
    return _Saved(record["name"].strip(), HouseRules(**record["rules"]))


def _folded(name: str) -> str:
    """Return the form in which names are compared, where case and spacing do not count."""
    return " ".join(name.casefold().split())


def _identity(record: Record) -> str:
    return _folded(record["name"])


def _saved_sets(home: Home) -> Recent[_Saved]:
    return Recent(home, "house rules", _record, _saved, identity=_identity)


class NamedRules:
    """All the house rules that have a name: the presets, and the sets that the user has saved."""

    def __init__(self, home: Home) -> None:
        self._home = home

    def all(self) -> dict[str, HouseRules]:
        """Return the presets, and then the saved sets in the order of their names."""
        saved = sorted(_saved_sets(self._home).entries, key=lambda each: _folded(each.name))
        return PRESETS | dict(saved)

    def names_of(self, rules: HouseRules) -> list[str]:
        """Return each name that these rules have, with the user's own names first."""
        names = [name for name, known in self.all().items() if known == rules]
        return sorted(names, key=lambda name: name in PRESETS)

    def get(self, name: str) -> HouseRules | None:
        """Return the rules of this name, or None if there are none. A failed read raises an InputError."""
        for known, rules in PRESETS.items():
            if _folded(known) == _folded(name):
                return rules
        try:
            saved = _saved_sets(self._home).every_entry()
        except OSError as error:
            raise InputError(f"The saved house rules cannot be read just now: {cause_of(error)}.") from error
        return next((each.rules for each in saved if _folded(each.name) == _folded(name)), None)

    def find(self, name: str) -> HouseRules:
        """Return the rules of this name, or raise an InputError that lists the names."""
        rules = self.get(name)
        if rules is None:
            names = listed(map(repr, self.all()), "or")
            raise InputError(f"No house rules are named {quoted(name)}. Choose {names}.")
        return rules

    @staticmethod
    def checked_name(typed: str) -> str:
        """Return a name under which rules can be saved, tidied, or raise an InputError."""
        name = " ".join(typed.split())
        if not 0 < len(name) <= LONGEST_NAME:
            raise InputError(f"The name must have from 1 to {LONGEST_NAME} characters.")
        if _folded(name) in map(_folded, (UNNAMED, *PRESETS)):
            raise InputError(f"{quoted(name)} is the name of a preset. Choose another.")
        return name

    def save(self, name: str, rules: HouseRules) -> None:
        """Save the rules, in place of any of the same name, or raise an InputError."""
        saved = _Saved(self.checked_name(name), rules)
        self._change(lambda sets: sets.add(saved))

    def delete(self, name: str) -> None:
        """Delete the saved rules of this name, or raise an InputError."""
        self._change(lambda sets: sets.delete(sets.key_of(_Saved(name, HouseRules()))))

    def _change(self, change: Callable[[Recent[_Saved]], None]) -> None:
        """Make a change now or not at all, so that no set looks saved when it is not."""
        troubles: list[str] = []
        home = Home(self._home.folder, troubles.append)
        change(_saved_sets(home))
        if not home.save_the_rest():
            raise InputError(f"The saved house rules are unchanged: Craps cannot write to {home.folder}.")
        for trouble in troubles:
            self._home.tell_once(trouble)
