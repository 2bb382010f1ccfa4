"""A stand-in for a file manager: `FILE X Y` offers the file there, and prints the action of its drop."""

import sys

from PySide6.QtCore import QMimeData, Qt, QUrl
from PySide6.QtGui import QDrag
from PySide6.QtWidgets import QApplication, QWidget


class Source(QWidget):
    is_ready = False

    def paintEvent(self, event):
        if not self.is_ready:
            self.is_ready = True
            print("ready", flush=True)

    def mousePressEvent(self, event):
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(sys.argv[1])])
        drag = QDrag(self)
        drag.setMimeData(data)
        print(drag.exec(Qt.DropAction.CopyAction | Qt.DropAction.MoveAction).name, flush=True)


if __name__ == "__main__":
    app = QApplication([])
    source = Source(None, Qt.WindowType.BypassWindowManagerHint)
    source.setGeometry(int(sys.argv[2]) - 40, int(sys.argv[3]) - 40, 80, 80)
    source.show()
    app.exec()
