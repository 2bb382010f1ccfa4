"""Qt aborts without a word of help when a Linux library is missing, so look first."""

import ctypes
import os
import sys

# Each library with its package on Debian and Ubuntu.
ALWAYS = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libxkbcommon.so.0": "libxkbcommon0",
}
FOR_X11 = {
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}
FOR_WAYLAND = {
    "libwayland-client.so.0": "libwayland-client0",
    "libwayland-cursor.so.0": "libwayland-cursor0",
}


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def obstacle() -> str | None:
    """Return the reason that the window cannot open here, or None if it can."""
    if sys.platform != "linux":
        return None
    obstacles = [_obstacle_to(platform) for platform in _platforms()]
    return obstacles[0] if all(obstacles) else None


def _platforms() -> list[str]:
    """Return the kinds of display that Qt will try, in its order."""
    if chosen := os.environ.get("QT_QPA_PLATFORM"):
        return [each.partition(":")[0] for each in chosen.split(";")]
    if os.environ.get("WAYLAND_DISPLAY"):
        return ["wayland", "xcb"]
    return ["xcb"]


def _obstacle_to(platform: str) -> str | None:
    """Return the reason that Qt cannot use this kind of display, or None if it can."""
    needed = dict(ALWAYS)
    if platform == "xcb":
        needed |= FOR_X11
    elif platform.startswith("wayland"):
        needed |= FOR_WAYLAND
    if missing := [library for library in needed if not _loads(library)]:
        return (
            f"Craps needs system libraries that are not installed: {', '.join(missing)}.\n"
            f"On Debian or Ubuntu: sudo apt install {' '.join(needed[library] for library in missing)}"
        )
    if platform == "xcb" and not os.environ.get("DISPLAY"):
        return "Craps found no display for its window. In a terminal, use the craps command."
    return None
