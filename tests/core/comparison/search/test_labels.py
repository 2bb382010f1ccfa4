"""What a search calls the systems that it tried."""

import pytest

from core.comparison.search.candidates import Candidate
from core.comparison.search.result import Search
from core.sessions.setup import setup_of
from core.stats.estimates import Estimate


@pytest.mark.parametrize(
    ("name", "label"),
    [
        ("Don't pass, Martingale ×4, to +$81", "Don't pass, Martingale from 4 units, leave $81 up"),
        ("Pass, flat ×1, to +$200/−$400", "Pass, 1 unit flat, leave $200 up or $400 down"),
        ("Pass, flat ×2", "Pass, 2 units flat"),
    ],
)
def test_people_get_words_and_programs_keep_the_name(name, label):
    candidate = Candidate(name, "", *[Estimate(0.5, 0.4, 0.6)] * 5, final=True)
    search = Search(setup_of(None, bankroll=800), "ahead", candidates=(candidate,), done=1)
    assert search.report().sentences[0].startswith(f"Best: {label}.")
    assert [(each["name"], each["label"]) for each in search.ranked] == [(name, label)]
