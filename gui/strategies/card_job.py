"""Open a system's pocket card: at once from its result, or else after playing its sessions."""

from PySide6.QtWidgets import QWidget

from core.comparison.pocket_card import pocket_card
from core.comparison.result import Comparison
from core.comparison.run import simulate
from core.comparison.system_result import SystemResult
from core.sessions.setup import Setup
from core.strategy.system import System
from core.work.process_pool import parse_workers
from gui.widgets.job_view import Job
from gui.widgets.report.pocket_card import show_card


def show_pocket_card(parent: QWidget, result: SystemResult) -> None:
    show_card(parent, pocket_card(result), "craps-card")


def card_job(form: QWidget, system: System, setup: Setup) -> Job:
    """Return the job that opens a system's card, and then leads back to `form`."""

    def present(comparison: Comparison) -> QWidget:
        show_pocket_card(form, comparison.strategies[0])
        return form

    steps = simulate([system], setup, parse_workers(None))
    return Job("Working out what to bring", steps, present, lambda so_far: (so_far.done, ""))
