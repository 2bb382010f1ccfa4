"""Many runs, the gambler's ruin, and a class's marks."""

from core.analysis.many_runs import report as many_report
from core.analysis.many_runs.run import many_runs
from core.analysis.ruin import report as ruin_report
from core.analysis.ruin.result import RuinTerms
from core.analysis.ruin.run import gamblers_ruin
from core.checking.classes import report as class_report
from core.checking.classes.marking import marking, open_class
from core.checking.classes.sheet.read import open_text
from core.work.jobs import finish
from tests.helpers import CASES

SHEET = "Ann,4929,10000\nBo,4545,10000\nCy,absent,10000\nDi,49.4%,100000"

RESULTS = {
    "many runs": lambda: many_report.report_of(finish(many_runs(100, 30, 1, 1))),
    "ruin": lambda: ruin_report.report_of(finish(gamblers_ruin(RuinTerms(300, 600, 20, 1)))),
    "a class of printouts": lambda: class_report.report_of(finish(marking(open_class(CASES / "printouts")))),
    "class": lambda: class_report.report_of(finish(marking(open_text(SHEET)))),
}
