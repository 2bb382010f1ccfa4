"""Gathers the libraries' licences. A build does so for all that it bundles; see build.spec."""

import json
import re
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

from resources import FOLDER

Notices = dict[str, str]  # a text for each name

BUILT_FILE = "notices.json"
_LICENCE_FILE = re.compile(r"(?i)licen[cs]e|copying|notice")
QT = (
    "Craps uses Qt and PySide6 (Qt for Python), copyright The Qt Company Ltd and other contributors, under "
    "the GNU Lesser General Public License, version 3. They are used unchanged, as shared libraries.\n\n"
    "Their source is at https://download.qt.io/official_releases/, in qt/ and QtForPython/. To run Craps "
    "with another build of them, install Craps from its source beside that build, or rebuild it with "
    "build.spec.\n\nQt holds code from other projects, which are listed with their licences at "
    "https://doc.qt.io/qt-6/licenses-used-in-qt.html."
)


def _licence_texts(package: metadata.Distribution) -> list[str]:
    """Return the licence files of a package, or failing those the terms that its metadata names."""
    texts = []
    for file in package.files or ():
        if file.parts[0].endswith("-info") and _LICENCE_FILE.search(str(file)):
            texts.append(Path(str(file.locate())).read_text("utf-8", "replace"))
    if texts:
        return texts
    return package.metadata.get_all("License-Expression") or package.metadata.get_all("License") or []


def notices_of(distributions: Iterable[str]) -> Notices:
    """Return what each of these installed packages says of its own licence."""
    notices = {}
    for name in sorted(set(distributions), key=str.lower):
        package = metadata.distribution(name)
        notices[f"{package.name} {package.version}"] = "\n\n".join(_licence_texts(package))
    return notices


def load_notices() -> Notices:
    """Return a build's own notices or, when run from source, those of the packages that Craps needs."""
    if (FOLDER / BUILT_FILE).is_file():
        built: Notices = json.loads((FOLDER / BUILT_FILE).read_text("utf-8"))
        return built
    installed = {found.name.lower() for found in metadata.distributions()}
    asked = metadata.requires("craps-desktop") if "craps-desktop" in installed else None
    names = [re.split(r"[^\w.-]", line)[0] for line in asked or ()]
    return {
        "Qt": f"{QT}\n\nThe licence is at https://www.gnu.org/licenses/lgpl-3.0.html.",
        **notices_of(names),
    }
