# uv run pyinstaller build.spec
# One file on Linux and Windows. On macOS a folder-based .app, because one file inside a bundle starts slowly.
import re
import sys
from pathlib import Path

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.building.osx import BUNDLE
from PyInstaller.building.utils import process_collected_binary
from PyInstaller.depend.bindepend import get_imports

ROOT = Path(SPECPATH)  # noqa: F821
RESOURCES = ROOT / "resources"
MACOS, LINUX = sys.platform == "darwin", sys.platform == "linux"

UNUSED_MODULES = [
    *("PySide6.QtNetwork", "PySide6.QtUiTools", "PySide6.QtDBus", "pyqtgraph.opengl", "pyqtgraph.examples"),
    *("numpy.f2py", "numpy.testing", "numpy.fft", "numpy.polynomial", "scipy", "matplotlib", "pandas", "PIL"),
    *("tkinter", "unittest", "ssl", "_hashlib", "sqlite3", "readline", "curses", "bz2", "lzma"),
    *("setuptools", "pytest", "hypothesis", "psutil", "mypy", "yaml", "rich", "pygments"),
]
UNUSED_FILES = re.compile(
    r"/translations/|opengl32sw|pyqtgraph/(colors/maps|icons/peegee)/"
    r"|/plugins/(imageformats|iconengines|generic|tls|egldeviceintegrations|xcbglintegrations|wayland-graphics)"
    r"|qgtk3|virtualkeyboard|q(eglfs|linuxfb|minimal|vkkhrdisplay|vnc|direct2d)"
)

analysis = Analysis(
    [str(ROOT / "gui" / "__main__.py")],
    pathex=[str(ROOT)],
    datas=[
        (str(path), "resources")
        for path in RESOURCES.iterdir()
        if path.suffix in (".png", ".qss", ".lark", ".md")
    ]
    + [(str(RESOURCES / "systems"), "resources/systems")],
    excludes=UNUSED_MODULES,
)


def used(entries):
    return [entry for entry in entries if not UNUSED_FILES.search(Path(entry[0]).as_posix())]


def without_orphans(binaries, datas):
    """Drop the libraries that only the pruned plugins needed, and the links to them."""
    by_name = {Path(name).name: source for name, source, kind in binaries if kind != "SYMLINK"}
    pending = [
        Path(n).name for n, _, kind in binaries if kind == "EXTENSION" or "plugins" in n or "libpython" in n
    ]
    needed = set()
    while pending:
        if (name := pending.pop()) in by_name and name not in needed:
            needed.add(name)
            pending += [Path(library).name for library, _ in get_imports(by_name[name])]
    return (
        [entry for entry in binaries if Path(entry[0]).name in needed],
        [entry for entry in datas if entry[2] != "SYMLINK" or Path(entry[0]).name in needed],
    )


def stripped(name, source, kind):
    """Only Python's own files: the wheels' are stripped already, and some break if stripped again."""
    if kind != "SYMLINK" and ("libpython" in name or "lib-dynload" in name):
        source = process_collected_binary(source, name, use_strip=True)
    return name, source, kind


binaries, datas = used(analysis.binaries), used(analysis.datas)
if LINUX:
    binaries, datas = without_orphans(binaries, datas)
    binaries = [stripped(*entry) for entry in binaries]

icon = None if LINUX else str(RESOURCES / ("icon.icns" if MACOS else "icon.ico"))
options = {"name": "Craps", "console": False, "upx": False, "icon": icon}
if MACOS:
    exe = EXE(PYZ(analysis.pure), analysis.scripts, exclude_binaries=True, **options)
    BUNDLE(
        COLLECT(exe, binaries, datas, name="Craps", upx=False),
        name="Craps.app",
        icon=icon,
        bundle_identifier="app.craps.desktop",
        info_plist={"NSHighResolutionCapable": True},
    )
else:
    EXE(PYZ(analysis.pure), analysis.scripts, binaries, datas, **options)
