"""The check for the libraries that each kind of Linux display needs."""

import sys

import pytest

from gui import libraries

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux needs system libraries")


@pytest.mark.parametrize(
    ("environment", "opens"),
    [
        ({"WAYLAND_DISPLAY": "wayland-0"}, False),
        ({"QT_QPA_PLATFORM": "wayland", "DISPLAY": ":0"}, False),
        ({"QT_QPA_PLATFORM": "wayland-egl"}, False),
        ({"WAYLAND_DISPLAY": "wayland-0", "DISPLAY": ":0"}, True),
        ({"QT_QPA_PLATFORM": "wayland;xcb", "DISPLAY": ":0"}, True),
        ({"DISPLAY": ":0"}, True),
    ],
)
def test_a_missing_wayland_library_is_named_unless_x11_will_do(monkeypatch, environment, opens):
    for name in ("QT_QPA_PLATFORM", "WAYLAND_DISPLAY", "DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr(libraries, "_loads", lambda library: library != "libwayland-cursor.so.0")
    if opens:
        assert libraries.obstacle() is None
    else:
        assert libraries.obstacle().endswith("apt install libwayland-cursor0")
