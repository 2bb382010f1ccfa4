"""When the dice and the chips are heard. Pass any of these to `speaker.play`."""

from collections.abc import Iterable, Iterator

from gui.felt.flight import Flight
from gui.sound.mixer import Cue
from gui.sound.samples import chip, die_on_felt, die_on_wall

_CLINKS = ((0, 1), (38, 0.6), (67, 0.35))  # milliseconds and loudness, as a stack settles
_SECOND_DIE_MS = 45


def dice_thrown(flights: Iterable[Flight], milliseconds: float) -> Iterator[Cue]:
    """Each die as it meets the wall and at each bounce, in a throw of this length."""
    for flight in flights:
        yield Cue(milliseconds * flight.hits_at, die_on_wall())
        for bounce, moment in enumerate(flight.bounces_at):
            yield Cue(milliseconds * moment, die_on_felt(), 0.6**bounce)


def dice_set_down() -> Iterator[Cue]:
    """Both dice at once, for a roll that is not acted out."""
    yield Cue(0, die_on_felt())
    yield Cue(_SECOND_DIE_MS, die_on_felt(), 0.8)


def chips_set_down(*times: float) -> Iterator[Cue]:
    """A stack at each of these milliseconds from now, or one at once. Stacks that land together are one."""
    for time in sorted(set(times)) or [0]:
        for later, loudness in _CLINKS:
            yield Cue(time + later, chip(), loudness)
