"""The logs that were opened lately."""

from pathlib import Path

from core.store.home import Home
from core.store.recent import Recent, Record

MOST_LOGS = 10


def _record(path: Path) -> Record:
    return {"path": str(path.absolute())}


def _path(record: Record) -> Path:
    return Path(record["path"])


def recent_logs(home: Home) -> Recent[Path]:
    """The list in logs.json."""
    return Recent(home, "logs", MOST_LOGS, _record, _path)
