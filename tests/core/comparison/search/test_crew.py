import os
from contextlib import closing

import pytest

from core.comparison.search.crew import Crew
from core.text.errors import InputError
from core.text.parsing import parse_seed
from core.work.jobs import Waiting, at_once


def answers(crew, work, tasks):
    steps = crew.results(at_once, [(work, *task) for task in tasks])
    return [step for step in steps if not isinstance(step, Waiting)]


@pytest.mark.parametrize("processes", [0, 2])
def test_each_round_gets_its_own_answers_in_order(processes):
    with closing(Crew(processes)) as crew:
        assert answers(crew, pow, [(2, 1), (2, 2), (2, 3)]) == [2, 4, 8]
        assert answers(crew, abs, []) == []
        assert answers(crew, abs, [(-1,)]) == [1]


def test_a_worker_stays_for_the_next_round():
    with closing(Crew(1)) as crew:
        assert answers(crew, os.getpid, [()]) == answers(crew, os.getpid, [()]) != [os.getpid()]


def test_an_error_in_a_task_reaches_the_caller():
    with closing(Crew(2)) as crew, pytest.raises(InputError, match="seed"):
        answers(crew, parse_seed, [("x",)])
