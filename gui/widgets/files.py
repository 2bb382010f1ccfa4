"""Ask the user for files to open and to save."""

from collections.abc import Callable, Mapping
from pathlib import Path

from PySide6.QtCore import QBuffer, QObject, Signal
from PySide6.QtWidgets import QFileDialog, QWidget

from core.store.writing import write_whole
from gui.widgets.dialogs import message_box, pop_up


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


def export(parent: QWidget, stem: str, formats: Mapping[str, Callable[[], bytes]]) -> None:
    """Ask where to save. `formats` gives the content for each suffix, the usual one first."""
    filters = {f"{suffix.upper()} files (*.{suffix})": suffix for suffix in formats}
    dialog = QFileDialog(parent, "Save", last_folder.path, ";;".join(filters))

    def save(path: Path) -> None:
        content = formats.get(path.suffix.lower().lstrip(".")) or formats[dialog.defaultSuffix()]
        try:
            write_whole(path, content())
        except OSError as error:
            pop_up(message_box(parent, f"{path} could not be saved: {error.strerror}."))

    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(next(iter(formats)))
    dialog.filterSelected.connect(lambda name: dialog.setDefaultSuffix(filters[name]))
    dialog.selectFile(f"{stem}.{dialog.defaultSuffix()}")
    _choose(dialog, save)


def bytes_of(write: Callable[[QBuffer], object]) -> bytes:
    """Return the bytes that `write` puts on a Qt device."""
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    write(buffer)
    return bytes(buffer.data().data())
