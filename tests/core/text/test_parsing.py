"""Numbers are read as people type them, or refused with the cause."""

from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core import InputError
from core.text.parsing import parse_count, parse_dollars, parse_money, parse_seed

MILLION = "1000000|1,000,000|1 000 000|1\u00a0000\u00a0000|1\u202f000\u2009000|1.000.000|1'000'000|1’000’000"
MILLION += (
    "|10,00,000|1_000_000|1e6|1E+6|1000k|1M|1m|  1 M\t|1 million|+1000000|1000000.0|１００００００|10^6"
)


@pytest.mark.parametrize("text", MILLION.split("|"))
def test_a_million(text):
    assert parse_count(text) == 10**6


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("2.5M", 2_500_000),
        ("2,5M", 2_500_000),
        ("100k", 100_000),
        ("1B", 10**9),
        ("1.500", 1500),
        ("1e12", 10**12),
    ],
)
def test_other_counts(text, count):
    assert parse_count(text) == count


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        ("0", "at least 1"),
        ("-5", "negative"),
        ("−1e6", "negative"),
        ("2.5", "whole number"),
        (2.5, "whole number"),
        ("1e-999999999", "whole number"),
        ("ten", "not a number"),
        ("nan", "not a number"),
        (float("inf"), "not a number"),
        (True, "not a number"),
        ("", "Enter the number"),
        ("1,00,0", "grouped"),
        ("1e999999999", "limit"),
        ("1000000000001", "limit"),
        pytest.param("9" * 9000, "limit", id="9000 digits"),
        pytest.param(10**9000, "limit", id="huge int"),
    ],
)
def test_refusals_name_the_cause(value, cause):
    with pytest.raises(InputError, match=cause):
        parse_count(value)


@given(
    st.integers(1, 10**12),
    st.sampled_from(["", ",", ".", " ", "\u00a0", "'", "_"]),
    st.text(" \t", max_size=3),
)
def test_any_grouping_reads_back(count, mark, space):
    assert parse_count(space + f"{count:,}".replace(",", mark) + space) == count


@given(st.text(max_size=20) | st.text("0123456789.,' _ekmb+-", max_size=14))
def test_any_text_is_a_count_or_a_clear_error(text):
    try:
        assert 1 <= parse_count(text) <= 10**12
    except InputError as error:
        assert "number of games" in str(error) or "grouped" in str(error)


def test_money_and_seeds():
    assert [parse_money(x, "bankroll") for x in ("$1,000", "1.000,50", 19.99, Decimal("0.10"))] == [
        100000,
        100050,
        1999,
        10,
    ]
    assert parse_seed("0") == 0
    with pytest.raises(InputError, match="whole dollars"):
        parse_dollars("5.50", "stake")
    with pytest.raises(InputError, match="fraction of a cent"):
        parse_money(0.001, "bankroll")
