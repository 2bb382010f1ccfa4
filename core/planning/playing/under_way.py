"""A system that is started again part of the way through a visit."""

from core.planning.playing.system import PlanSystem
from core.strategy.system import System


def under_way(system: System, rolls: int) -> System:
    """Return the system to start after this many rolls. An evening's clock runs on; any other begins anew."""
    return system.after(rolls) if isinstance(system, PlanSystem) else system
