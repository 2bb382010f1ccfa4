"""The summaries of past visits to the table."""

from core.store.home import Home
from core.store.recent import Recent, Record
from core.store.table_state import account_of, account_state, bet_total, whole_number
from core.table.live.visit import Visit


def _record(visit: Visit) -> Record:
    return {
        "when": visit.when,
        "rolls": visit.rolls,
        "buy_in": visit.buy_in,
        "total": visit.total,
        "account": account_state(visit.account),
        "returned": dict(visit.returned),
    }


def _visit(record: Record) -> Visit:
    return Visit(
        str(record["when"]),
        whole_number(record["rolls"]),
        whole_number(record["buy_in"]),
        bet_total(record["total"]),
        account_of(record["account"]),
        {str(name): whole_number(cents) for name, cents in record["returned"].items()},
    )


def past_visits(home: Home) -> Recent[Visit]:
    """Return the list that the table shows as Past visits."""
    return Recent(home, "visits", _record, _visit)
