"""Choosing files, and saving to them."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from core.store.files import write_whole
from gui.widgets.basics import message_box, pop_up


def choose_file(parent: QWidget, title: str, kinds: str, chosen: Callable[[Path], object]) -> None:
    dialog = QFileDialog(parent, title, "", f"{kinds};;All files (*)")
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.fileSelected.connect(lambda name: chosen(Path(name)))
    pop_up(dialog)


def export(parent: QWidget, name: str, content: Callable[[], bytes]) -> None:
    def save(path: str) -> None:
        try:
            write_whole(Path(path), content())
        except OSError as error:
            pop_up(message_box(parent, f"{path} could not be saved: {error.strerror}."))

    suffix = name.rpartition(".")[2]
    dialog = QFileDialog(parent, "Save", "", f"{suffix.upper()} files (*.{suffix})")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suffix)
    dialog.selectFile(name)
    dialog.fileSelected.connect(save)
    pop_up(dialog)
