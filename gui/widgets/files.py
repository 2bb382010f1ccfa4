"""Ask the user for files to open and to save."""

from collections.abc import Callable, Collection, Mapping
from pathlib import Path
from threading import Event

from PySide6.QtCore import QBuffer, QObject, Signal
from PySide6.QtWidgets import QFileDialog, QWidget

from core.store.writing import write_whole
from core.text.errors import InputError
from gui.widgets.dialogs import message_box, pop_up
from gui.worker import Ending, LatestJob, Steps


class _LastFolder(QObject):
    """The folder where the next dialog starts. The window keeps it from one run to the next."""

    changed = Signal(str)
    path = ""


last_folder = _LastFolder()


def _choose(dialog: QFileDialog, chosen: Callable[[Path], object]) -> None:
    """Open a file dialog. When a file is picked, remember its folder and pass it to `chosen`."""

    def use(name: str) -> None:
        last_folder.path = str(Path(name).parent)
        last_folder.changed.emit(last_folder.path)
        chosen(Path(name))

    dialog.fileSelected.connect(use)
    pop_up(dialog)


def choose_file(parent: QWidget, title: str, kinds: str, chosen: Callable[[Path], object]) -> None:
    """Ask for a file to open."""
    dialog = QFileDialog(parent, title, last_folder.path, f"{kinds};;All files (*)")
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    _choose(dialog, chosen)


def choose_folder(parent: QWidget, title: str, chosen: Callable[[Path], object]) -> None:
    """Ask for a folder to open."""
    dialog = QFileDialog(parent, title, last_folder.path)
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    _choose(dialog, chosen)


def _choose_new_file(
    parent: QWidget, stem: str, suffixes: Collection[str], chosen: Callable[[Path, str], object]
) -> None:
    """Ask where to save, and give `chosen` the path and which of the `suffixes` is its format."""
    filters = {f"{suffix.upper()} files (*.{suffix})": suffix for suffix in suffixes}
    dialog = QFileDialog(parent, "Save", last_folder.path, ";;".join(filters))

    def use(path: Path) -> None:
        typed = path.suffix.lower().lstrip(".")
        chosen(path, typed if typed in suffixes else dialog.defaultSuffix())

    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(next(iter(suffixes)))
    dialog.filterSelected.connect(lambda name: dialog.setDefaultSuffix(filters[name]))
    dialog.selectFile(f"{stem}.{dialog.defaultSuffix()}")
    _choose(dialog, use)


def _write(path: Path, content: bytes) -> None:
    try:
        write_whole(path, content)
    except OSError as error:
        raise InputError(f"{path} could not be saved: {error.strerror}.") from error


def export(parent: QWidget, stem: str, formats: Mapping[str, Callable[[], bytes]]) -> None:
    """Ask where to save. `formats` gives the content for each suffix, the usual one first."""

    def save(path: Path, suffix: str) -> None:
        try:
            _write(path, formats[suffix]())
        except InputError as error:
            pop_up(message_box(parent, str(error)))

    _choose_new_file(parent, stem, formats, save)


class Saving(LatestJob):
    """Makes and writes one file on a thread. It belongs to the main window, so it outlasts any dialog."""

    def __init__(self, widget: QWidget, path: Path, content: Callable[[], bytes]) -> None:
        while above := widget.parentWidget():
            widget = above
        earlier = [saving._over for saving in widget.findChildren(Saving)]
        super().__init__(widget)
        self._window = widget
        self._over: Event = Event()
        self.ended.connect(self._end)
        self.start(self._steps(path, content, earlier, self._over))

    @staticmethod
    def _steps(path: Path, content: Callable[[], bytes], earlier: list[Event], over: Event) -> Steps:
        try:
            made = content()
            for saving in earlier:  # one may be to the same file, and must not replace this
                saving.wait()
            _write(path, made)
        finally:
            over.set()
        yield  # only now, so that closing the window waits for the file

    def _end(self, ending: Ending) -> None:
        if ending.error:
            pop_up(message_box(self._window, ending.message))
        self.deleteLater()


def export_on_a_thread(parent: QWidget, stem: str, suffix: str, content: Callable[[], bytes]) -> None:
    """Ask where to save what may be long. `content` must touch neither Qt nor anything that changes."""
    _choose_new_file(parent, stem, [suffix], lambda path, _: Saving(parent, path, content))


def bytes_of(write: Callable[[QBuffer], object]) -> bytes:
    """Return the bytes that `write` puts on a Qt device."""
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    write(buffer)
    return bytes(buffer.data().data())
