"""The odds sheet, a checked count and a ruling on a printout."""

from core import Dice, HouseRules
from core.checking.referee.report import report_of
from core.checking.referee.ruling import referee
from core.checking.typed_count import claim_of
from core.table import odds_sheet
from tests.helpers import CASES

RESULTS = {
    "the odds": lambda: odds_sheet.report_of(HouseRules(), Dice.sevens(7), {"pass": 6.458, "hop 2-2": None}),
    "a count": claim_of("45450", 100_000).report,
    "a printout": lambda: report_of(referee((CASES / "printouts" / "point-overwritten.txt").read_text())),
}
