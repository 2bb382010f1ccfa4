"""What the window may ask of any mode's page."""

from PySide6.QtWidgets import QWidget

from gui.widgets.layout import column, frame
from gui.widgets.views import Views
from gui.workspace import Workspace


class Page(Views):
    """All that one mode shows. It is built when first wanted, and lives as long as the window.

    The window calls the methods below, and closes the page when it closes itself. A page that holds a
    file open lets go of it in `closeEvent`. A page that runs a job is a `JobView` too.
    """

    follows_game = False  # true of a page that plays the window's game; the rest keep the casino's

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace

    def put_above_views(self, band: QWidget) -> None:
        """Keep this widget at the top of the page, whichever view is on show."""
        views = frame(self._stack)
        self.setLayout(column(band, (views, 1), spacing=0))

    def show_first_view(self) -> None:
        """Answer the mode's own button or key. Most pages stay as they were left."""

    def prepare(self) -> None:
        """Do any slow setting up now, while the user is still reading the first screen."""

    def use_dice(self) -> None:
        """Follow a change of the window's dice. A page that asks for them at each run needs nothing here."""
