"""The three rulings on a student's program."""

from enum import Enum


class Ruling(Enum):
    """A false accusation costs marks and a false pass teaches a bug, so what is not proved is unsure."""

    RIGHT = "right"
    WRONG = "wrong"
    UNSURE = "unsure"

    @property
    def fits(self) -> bool | None:
        """Whether the program keeps the rules, or None if that is not known."""
        return None if self is Ruling.UNSURE else self is Ruling.RIGHT

    @property
    def words(self) -> str:
        """The ruling behind its sign, which tells the three apart without colour."""
        signs = {Ruling.RIGHT: "✓", Ruling.WRONG: "✗", Ruling.UNSURE: "?"}
        return f"{signs[self]} {self.value.capitalize()}"
