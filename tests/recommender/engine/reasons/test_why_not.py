import numpy as np
import pytest

from recommender.engine.reasons.why_not import Behind, Cause, behind, why_not
from tests.recommender.engine.cinema import SIZE, only, poll, room

SECOND = only(1, size=2)


@pytest.mark.parametrize(
    ("rows", "more", "cause"),
    [
        (([3, 5],), {"eligible": ~SECOND}, Cause.INELIGIBLE),
        (([3, 5], [3, 1]), {}, Cause.VETOED),
        (([4, 5], [4, 1]), {"rule": "average"}, Cause.ANSWERS),
        (([3, 5],), {"demoted": SECOND}, Cause.DEMOTED),
        (([3, 5], [3, None], [3, None]), {}, Cause.TOO_FEW_ANSWERS),
        (([4, 4],), {}, Cause.TIE),
        (([5, 3], [4, 4]), {}, Cause.ANSWERS),
        (([5, 2], [5, 2], [5, None]), {}, Cause.ANSWERS),
        (([5, 5], [5, None]), {}, Cause.GUESSES),
        (([4, 4],), {"adjustment": np.array([0.5, 0])}, Cause.ADJUSTMENT),
        (([3, 2], [3, 2], [2, 5]), {"rule": "copeland"}, Cause.RULE),
        (([4, 4], [4, 4], [4, 4], [4, 3]), {}, Cause.NEAR_MISS),
    ],
)
def test_each_cause(rows, more, cause):
    now = poll(*rows, **more)
    assert [why_not(now, position).cause for position in (0, 1)] == [Cause.LEADS, cause]


def test_the_runner_up_gets_the_real_cause_however_narrow():
    now = poll([5, 4], [5, 4], [3, 4], [4, 4])
    assert behind(now, 1) == Behind(Cause.ANSWERS, gap=0.25, prefer_leader=2, prefer_this=1)


def test_an_option_outside_the_pool_has_a_cause_too():
    assert why_not(room({0: 5}), SIZE - 1).cause == Cause.GUESSES
    assert why_not(room({0: 2}), SIZE - 1).cause == Cause.TOO_FEW_ANSWERS


def test_with_nothing_eligible_everything_is_ineligible():
    assert why_not(room({}, eligible=only()), 0).cause == Cause.INELIGIBLE
