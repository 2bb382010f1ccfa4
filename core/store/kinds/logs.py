"""The logs that were opened lately."""

from pathlib import Path

from core.store.home import Home
from core.store.recent import Recent, Record

_LOGS_IN_MENU = 10


def _record(path: Path) -> Record:
    return {"path": str(path.absolute())}


def _path(record: Record) -> Path:
    return Path(record["path"])


def recent_logs(home: Home) -> Recent[Path]:
    """Return the list of opened logs. All are kept, and `entries` gives the latest ten."""
    return Recent(home, "logs", _record, _path, shown=_LOGS_IN_MENU)
