import pytest
from hypothesis import given
from hypothesis import strategies as st

from dealsift_segmenter.patterns import longest_frequent_pattern, runs_opened_by


def spelled(row, runs):
    return [row[run.start : run.stop] for run in runs]


@pytest.mark.parametrize(
    ("row", "occurrences"),
    [
        ("", []),
        ("abc", []),
        ("aaaa", ["a"] * 4),
        ("ababab", ["ab"] * 3),
        ("xabcabcy", ["abc"] * 2),
        ("abxabyab", ["ab"] * 3),
        ("aabaab", ["aab"] * 2),
    ],
)
def test_the_pattern_that_covers_most(row, occurrences):
    assert spelled(row, longest_frequent_pattern(row)) == occurrences


def test_only_occurrences_with_a_required_position_count():
    assert spelled("aaaaabb", longest_frequent_pattern("aaaaabb", {5, 6})) == ["b", "b"]


@given(st.text("abc", max_size=30))
def test_occurrences_are_equal_in_order_and_apart(row):
    runs = longest_frequent_pattern(row)
    assert len(set(spelled(row, runs))) <= 1
    assert len(runs) != 1
    positions = [position for run in runs for position in run]
    assert positions == sorted(set(positions))
    assert bool(runs) == (len(set(row)) < len(row))


def test_runs_with_optional_parts():
    assert spelled("xhpshshppsy", runs_opened_by("h", "xhpshshppsy")) == ["hps", "hs", "hpps"]
