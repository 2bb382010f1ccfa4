# uv run pyinstaller build.spec
# One file on Linux and Windows. On macOS a folder-based .app, because one file inside a bundle starts slowly.
import json
import re
import subprocess
import sys
import sysconfig
from importlib import metadata
from pathlib import Path

import spdx
from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.building.osx import BUNDLE
from PyInstaller.building.utils import process_collected_binary
from PyInstaller.depend.bindepend import get_imports

ROOT = Path(SPECPATH)  # noqa: F821
RESOURCES = ROOT / "resources"
MACOS, LINUX = sys.platform == "darwin", sys.platform == "linux"

sys.path.insert(0, str(ROOT))
from core.strategy.reading.parse import parse  # noqa: E402
from core.version import VERSION  # noqa: E402
from gui.notices import BUILT_FILE, QT, notices_of  # noqa: E402

# Libraries that come with Qt or with Python and bring no notice of their own, by the start of their names.
BARE_LIBRARIES = {"icu": "ICU", "crypto": "Apache-2.0", "ffi": "MIT", "expat": "MIT", "zlib": "Zlib"}

UNUSED_MODULES = [
    *("PySide6.QtNetwork", "PySide6.QtUiTools", "PySide6.QtDBus", "pyqtgraph.opengl", "pyqtgraph.examples"),
    *("numpy.f2py", "numpy.testing", "numpy.fft", "numpy.polynomial", "scipy", "matplotlib", "pandas", "PIL"),
    *("tkinter", "unittest", "ssl", "_hashlib", "readline", "curses", "bz2", "lzma"),
    *("setuptools", "pytest", "hypothesis", "psutil", "mypy", "yaml", "rich", "pygments"),
]
UNUSED_FILES = re.compile(
    r"/translations/|opengl32sw|pyqtgraph/(colors/maps|icons/peegee)/"
    r"|/plugins/(imageformats|iconengines|generic|tls|egldeviceintegrations|xcbglintegrations|wayland-graphics)"
    r"|qgtk3|virtualkeyboard|q(eglfs|linuxfb|minimal|vkkhrdisplay|vnc|direct2d)"
)

# Without its parser's tables, each process of the app would build them before it could read a system.
KEPT_GRAMMAR = RESOURCES / "__pycache__" / "language.pickle"
KEPT_GRAMMAR.parent.mkdir(exist_ok=True)
parse("before each roll: bet 5 on field")

analysis = Analysis(
    [str(ROOT / "gui" / "__main__.py")],
    pathex=[str(ROOT)],
    datas=[
        (str(path), "resources")
        for path in RESOURCES.iterdir()
        if path.suffix in (".png", ".qss", ".lark", ".md", ".txt")
    ]
    + [(str(RESOURCES / "systems"), "resources/systems"), (str(KEPT_GRAMMAR), "resources/__pycache__")],
    hiddenimports=["PySide6.QtPrintSupport", "_cffi_backend"],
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


def licence_text(name):
    return (Path(spdx.__file__).parent / "data" / f"{name}.txt").read_text("utf-8")


def debian_notices(sources):
    """The copyright file of each system package that gave a library."""
    patterns = [f"*/{Path(source).name}" for source in sources if source.startswith(("/lib", "/usr/lib"))]
    owners = subprocess.run(["dpkg", "-S", *patterns], capture_output=True, text=True).stdout
    files = {
        line.split(":")[0]: Path("/usr/share/doc", line.split(":")[0], "copyright")
        for line in owners.splitlines()
    }
    notices = {
        name: path.read_text("utf-8", "replace") for name, path in sorted(files.items()) if path.is_file()
    }
    cited = {
        path
        for text in notices.values()
        for path in re.findall(r"/usr/share/common-licenses/[\w.-]*\w", text)
    }
    return notices | {
        Path(path).name: Path(path).read_text("utf-8") for path in sorted(cited) if Path(path).is_file()
    }


def notices(binaries):
    """The licence of everything in the build."""
    owners = metadata.packages_distributions()
    modules = {name.split(".")[0] for name, *_ in analysis.pure} - {"core", "gui", "resources"}
    packages = {owner for module in modules for owner in owners.get(module, ())} | {"pyinstaller"}
    places = Path(sysconfig.get_path("stdlib"), "LICENSE.txt"), *Path(sys.base_prefix).glob("LICENSE*.txt")
    python = next(path for path in places if path.is_file())
    names = [Path(name).name.lower().removeprefix("lib") for name, *_ in binaries]
    bare = {start: kind for start, kind in BARE_LIBRARIES.items() if any(n.startswith(start) for n in names)}
    return {
        "Qt": "\n\n".join([QT, licence_text("LGPL-3.0"), licence_text("GPL-3.0")]),
        f"Python {sys.version.split()[0]}": python.read_text("utf-8", "replace"),
        **notices_of(packages),
        **{start: licence_text(kind) for start, kind in bare.items()},
        **(
            debian_notices(source for _, source, _ in binaries)
            if LINUX and Path("/usr/bin/dpkg").exists()
            else {}
        ),
    }


def require_printing(binaries):
    """Stop a build that could not print. Only on Linux does Qt find printers through a plugin."""
    needed = ["QtPrintSupport", "libcupsprintersupport"] if LINUX else ["QtPrintSupport"]
    for part in needed:
        if not any(part in name for name, *_ in binaries):
            raise SystemExit(f"The build lacks {part}, which printing needs.")


def windows_details():
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, VERSION.split(".")), 0)
    words = {
        "ProductName": "Craps",
        "FileDescription": "Craps",
        "FileVersion": VERSION,
        "ProductVersion": VERSION,
    }
    table = info.StringTable("040904B0", [info.StringStruct(*pair) for pair in words.items()])
    language = info.VarFileInfo([info.VarStruct("Translation", [0x409, 1200])])
    return info.VSVersionInfo(info.FixedFileInfo(numbers, numbers), [info.StringFileInfo([table]), language])


binaries, datas = used(analysis.binaries), used(analysis.datas)
if LINUX:
    binaries, datas = without_orphans(binaries, datas)
    binaries = [stripped(*entry) for entry in binaries]
require_printing(binaries)

gathered = Path(workpath) / BUILT_FILE  # noqa: F821
gathered.write_text(json.dumps(notices(binaries)), "utf-8")
datas.append((str(Path("resources", BUILT_FILE)), str(gathered), "DATA"))

icon = None if LINUX else str(RESOURCES / ("icon.icns" if MACOS else "icon.ico"))
options = {"name": "Craps", "console": False, "upx": False, "icon": icon}
if MACOS:
    exe = EXE(PYZ(analysis.pure), analysis.scripts, exclude_binaries=True, **options)
    BUNDLE(
        COLLECT(exe, binaries, datas, name="Craps", upx=False),
        name="Craps.app",
        icon=icon,
        bundle_identifier="app.craps.desktop",
        version=VERSION,
        info_plist={
            "NSHighResolutionCapable": True,
            "CFBundleVersion": VERSION,
            "LSMinimumSystemVersion": "14.0",
        },
    )
else:
    EXE(
        PYZ(analysis.pure),
        analysis.scripts,
        binaries,
        datas,
        version=None if LINUX else windows_details(),
        **options,
    )
