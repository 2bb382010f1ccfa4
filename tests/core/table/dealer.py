"""A second opinion on every payout, written from the printed rules and sharing nothing with the engine."""

from fractions import Fraction as F
from math import floor

TRUE = {2: F(6), 3: F(3), 4: F(2), 5: F(3, 2), 6: F(6, 5)}
PLACE = {2: F(11, 2), 3: F(11, 4), 4: F(9, 5), 5: F(7, 5), 6: F(7, 6)}
TO_LOSE = {4: F(5, 11), 5: F(5, 8), 6: F(4, 5)}
ONE_ROLL = {
    "any seven": {7: 4},
    "any craps": {2: 7, 3: 7, 12: 7},
    "two": {2: 30},
    "three": {3: 15},
    "eleven": {11: 15},
    "twelve": {12: 30},
    "c and e": {2: 3, 3: 3, 12: 3, 11: 7},
    "horn": {2: F(27, 4), 12: F(27, 4), 3: 3, 11: 3},
    "horn high 2": {2: F(57, 5), 12: F(26, 5), 3: F(11, 5), 11: F(11, 5)},
    "horn high 12": {12: F(57, 5), 2: F(26, 5), 3: F(11, 5), 11: F(11, 5)},
    "horn high 3": {3: F(27, 5), 11: F(11, 5), 2: F(26, 5), 12: F(26, 5)},
    "horn high 11": {11: F(27, 5), 3: F(11, 5), 2: F(26, 5), 12: F(26, 5)},
    "world": {2: F(26, 5), 12: F(26, 5), 3: F(11, 5), 11: F(11, 5), 7: 0},
}


def settle(name, stake, point, call, a, b, rules):
    """The cents gained, and the name of the spot where the stake now is (None if it came down)."""
    total, step = a + b, 100 if rules.rounding == "dollar" else 1
    words = name.split()
    number = int(words[-1]) if words[-1].isdigit() else None
    kind = " ".join(words[:-1]) if number else name
    stay, lose = (0, name), (-stake, None)

    def pay(rate):
        return floor(F(stake) * rate / step) * step

    if name == "field":
        rate = {2: rules.field_2, 12: rules.field_12, 3: 1, 4: 1, 9: 1, 10: 1, 11: 1}.get(total)
        return (pay(rate), None) if rate else lose
    if name in ONE_ROLL:
        return (pay(ONE_ROLL[name][total]), None) if total in ONE_ROLL[name] else lose
    if words[0] == "hop":
        return (pay(30 if a == b else 15), None) if words[1] in (f"{a}-{b}", f"{b}-{a}") else lose

    dont = words[0] in ("dont", "lay") or kind == "place to lose"
    if name in ("come", "dont come") or (name in ("pass", "dont pass") and not point):
        if total == 7 or (total == 11 and not rules.crapless):
            return lose if dont else (stake, None)
        if total in (2, 3, 12) and not rules.crapless:
            return lose if not dont else stay if total == rules.bar else (stake, None)
        return (0, f"{name} {total}") if "come" in name else stay

    number = number or point
    if total not in (number, 7):
        return stay
    rests = kind in ("place", "buy", "come odds", "put odds") or (
        kind == "hard" and not rules.hardways_work_on_come_out
    )
    if call is False or (call is None and rests and not point):
        return (0, None) if "odds" in kind else stay
    if (total == 7) != dont or (kind == "hard" and a != b):
        return lose
    low = min(number, 14 - number)
    fair = 1 / TRUE[low] if dont else TRUE[low]
    if kind in ("buy", "lay"):
        vig = floor(F(stake if kind == "buy" else pay(fair), 20) / step) * step
        return pay(fair) - (max(vig, 100) if step == 100 else vig), name
    standing = {"place": PLACE, "place to lose": TO_LOSE, "hard": {4: 7, 6: 9}, "big": {6: 1}}
    if kind in standing:
        return pay(standing[kind][low]), name
    return pay(fair if "odds" in kind else 1), None
