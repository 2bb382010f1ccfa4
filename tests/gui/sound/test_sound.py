"""The samples and their timing. No ear has judged how they sound."""

import threading
from types import SimpleNamespace

import miniaudio
import numpy as np
import pytest
from PySide6.QtCore import QRectF

from core.game.dice import Roll
from gui.felt.flight import flights
from gui.felt.sound import dice_thrown
from gui.felt.throw import THROW_MS
from gui.sound import speaker as speaker_module
from gui.sound.mixer import Cue, Mixer
from gui.sound.samples import RATE, chip, die_on_felt, die_on_wall
from gui.sound.speaker import open_device, speaker


def pitch(samples):
    return np.abs(np.fft.rfft(samples)).argmax() * RATE / len(samples)


def heard_at(samples):
    """The milliseconds at which something is heard after a silence."""
    loud = np.flatnonzero(samples)
    return (1000 * loud[np.diff(loud, prepend=-RATE) > 100] / RATE).tolist()


@pytest.fixture
def device(monkeypatch):
    """Stands in for a device, and holds the mixer that it would play."""
    opened = SimpleNamespace(mixer=None, may_open=threading.Event(), close=lambda: None)
    opened.may_open.set()

    def open_it(mixer):
        opened.may_open.wait(30)
        opened.mixer = mixer
        return opened

    monkeypatch.setattr(speaker_module, "open_device", open_it)
    yield opened
    opened.may_open.set()
    speaker.close()


def turn_on(user, page):
    user.click(page.sound)
    user.wait(lambda: speaker._device)


@pytest.mark.parametrize("noise", [die_on_wall, die_on_felt, chip])
def test_a_noise_is_short_starts_and_ends_in_silence_and_dies_away(noise):
    samples = noise()
    assert len(samples) < RATE / 10 and samples[0] == samples[-1] == 0
    assert 0.2 < np.abs(samples).max() <= 0.5
    assert np.abs(samples[-200:]).max() < 0.001 and abs(samples.mean()) < 0.01


def test_a_chip_rings_higher_than_a_die():
    assert pitch(die_on_felt()) < pitch(die_on_wall()) < 1_000 < 2_000 < pitch(chip())


@pytest.mark.parametrize("count", [1, 441, 1_103, RATE])
def test_a_cue_is_heard_on_time_whatever_the_device_asks_for(count):
    mixer = Mixer()
    mixer.add([Cue(10, chip()), Cue(50, die_on_felt(), 0.5)])
    wanted = np.zeros(7_000, np.float32)
    wanted[441:][: len(chip())] += chip()
    wanted[2_205:][: len(chip())] += 0.5 * die_on_felt()
    played = np.concatenate([mixer.take(count) for _ in range(7_000 // count + 1)])
    assert played[:7_000] == pytest.approx(wanted) and not mixer.take(RATE).any()


def test_many_noises_at_once_stay_within_full_scale():
    mixer = Mixer()
    mixer.add([Cue(0, chip())] * 20)
    assert np.abs(mixer.take(RATE)).max() == 1


def test_a_die_is_heard_when_it_meets_the_wall_or_the_felt():
    table = QRectF(0, 0, 800, 300)
    for flight in flights(Roll(3, 4), table, QRectF(300, 100, 200, 100), style=1):
        at_wall, *bounces = (flight.at(cue.delay / THROW_MS) for cue in dice_thrown([flight], THROW_MS))
        assert at_wall.ground.x() == pytest.approx(flight.wall.x())
        assert [cube.lift for cube in bounces] == pytest.approx([0, 0, 0], abs=1e-9)


def test_sound_is_off_until_it_is_turned_on_and_then_remembered(user, device):
    page = user.open("Play", "4 9 9")
    user.click(page.roll_button)
    assert not page.sound.isChecked() and device.mixer is None
    turn_on(user, page)
    user.click(page.roll_button)
    assert heard_at(device.mixer.take(RATE))[0] == pytest.approx(0.32 * THROW_MS, abs=1)
    speaker.close()
    assert user.open("Play").sound.isChecked() and speaker.is_on


def test_landing_the_dice_early_drops_their_bounces_and_a_decision_is_paid(user, device):
    page = user.open("Play", "7")
    turn_on(user, page)
    user.click(page.roll_button)
    user.click(page.roll_button)
    samples = device.mixer.take(RATE)
    assert heard_at(samples) == pytest.approx([150], abs=1) and pitch(samples) > 2_000


def test_no_roll_waits_for_the_device(user, device):
    device.may_open.clear()
    page = user.open("Play", "7")
    user.click(page.sound)
    user.click(page.tumble)
    user.click(page.roll_button)
    assert page.money.value.text() == "+$1" and device.mixer is None
    device.may_open.set()


def test_with_no_device_there_is_no_sound_and_no_complaint(user, monkeypatch):
    def refuse(*_arguments, **_options):
        raise miniaudio.MiniaudioError("failed to init context")

    monkeypatch.setattr(miniaudio, "PlaybackDevice", refuse)
    page = user.open("Play", "7")
    user.click(page.sound)
    user.click(page.tumble)
    user.click(page.roll_button)
    speaker.close()
    assert page.money.value.text() == "+$1" and not user.dialog and not user.window.notice.text()


def test_with_no_sound_card_nothing_is_printed(monkeypatch, tmp_path, capfd):
    monkeypatch.setattr(speaker_module, "_LINUX_CARDS", tmp_path)
    if playing := open_device(Mixer()):  # on Windows, macOS or a sound server
        playing.close()
    assert capfd.readouterr() == ("", "")


def test_miniaudio_takes_the_samples_from_the_mixer(qtbot, monkeypatch):
    real = miniaudio.PlaybackDevice
    silent = {"backends": [miniaudio.Backend.NULL]}
    monkeypatch.setattr(miniaudio, "PlaybackDevice", lambda *terms, **more: real(*terms, **more | silent))
    mixer = Mixer()
    mixer.add([Cue(0, chip())])
    with open_device(mixer) as playing:
        qtbot.waitUntil(lambda: not mixer._cues, timeout=30_000)
        assert playing.running


def test_the_table_sounds_a_bet_and_a_roll_that_pays(user, device):
    page = user.open("Table", "7")
    turn_on(user, page)
    page.animate.setChecked(False)
    played = []
    device.mixer.add = lambda cues: played.append([cue[0] for cue in cues])
    user.click(page.felt.spots["pass"])
    user.click(page.controls.roll_button)
    assert played == [[0, 38, 67], [0, 45], [150, 188, 217]]
