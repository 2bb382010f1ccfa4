"""The one speaker of the app. Its device is opened on another thread, so nothing ever waits for it."""

import atexit
import logging
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QCheckBox

from core.store.chores import Chore
from core.store.settings import Settings
from gui.sound.mixer import Cue, Mixer
from gui.sound.samples import RATE

_SETTING = "sound"
_BUFFER_MS = 25  # a cue is heard about this much late
_LINUX_CARDS = Path("/dev/snd")


def open_device(mixer: Mixer) -> Any:
    """Start playing the mixer on the usual device, and return that, or None where there is none."""
    import miniaudio  # only for those who turn sound on

    left_out = {miniaudio.Backend.NULL}
    if not any(_LINUX_CARDS.glob("pcm*p")):  # these two fill the terminal with errors when no card can play
        left_out |= {miniaudio.Backend.ALSA, miniaudio.Backend.JACK}
    real = [backend for backend in miniaudio.Backend if backend not in left_out]
    stream = mixer.stream()
    next(stream)
    try:
        device = miniaudio.PlaybackDevice(
            miniaudio.SampleFormat.FLOAT32, 1, RATE, _BUFFER_MS, backends=real, app_name="Craps"
        )
        device.start(stream)
    except miniaudio.MiniaudioError as error:
        logging.info("No sound: %s", error)
        return None
    return device


class _Speaker(QObject):
    """Plays cues while it is on and has a device, and otherwise drops them."""

    turned = Signal(bool)

    def __init__(self) -> None:
        super().__init__()
        self.is_on = False
        self._mixer = Mixer()
        self._device: Any = None
        self._following = Chore(self._follow_the_switch, delay=0)
        # The device calls into Python, so it must stop before Python does.
        atexit.register(self.close)

    def turn(self, on: bool) -> None:
        """Turn the sound on or off."""
        if on != self.is_on:
            self.is_on = on
            self._following.ask()
            self.turned.emit(on)

    def close(self) -> None:
        """Let go of the device, and wait until that is done."""
        self.is_on = False
        self._following.ask()
        self._following.finish()

    def _follow_the_switch(self) -> None:
        if self.is_on and not self._device:
            self._mixer = Mixer()
            self._device = open_device(self._mixer)
        elif self._device and not self.is_on:
            self._device.close()
            self._device = None

    def play(self, cues: Iterable[Cue]) -> None:
        """Play these. They are not even made while there is no sound."""
        if self.is_on and self._device:
            self._mixer.add(cues)

    def hush(self) -> None:
        """Drop what has yet to be heard, as when an animation is skipped."""
        self._mixer.drop_waiting()


speaker = _Speaker()


def sound_switch(settings: Settings) -> QCheckBox:
    """Make a box that turns the sound on and off. All such boxes agree, and the choice is remembered."""
    speaker.turn(settings.get(_SETTING, False))
    switch = QCheckBox("Sound")
    switch.setToolTip("Hear the dice and the chips.")
    switch.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    switch.setChecked(speaker.is_on)
    switch.toggled.connect(speaker.turn)
    switch.toggled.connect(lambda on: settings.set(_SETTING, on))
    speaker.turned.connect(switch.setChecked)
    return switch
