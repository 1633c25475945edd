import numpy as np
import pytest

from recommender.engine.planning import NoSolution, Obstacle, Preferences, Problem, Slot, solve

LIKED = Preferences.of([[4, 4, 4]])
SIZES = np.array([2, 2, 2])
ANY = Slot(most=None)
NEEDY = Slot(fewest=1)


def vetoing(*options):
    return Preferences.of(LIKED.steps, vetoes=np.isin([[0, 1, 2]], options))


def only(*options, fewest=0):
    return Slot(fewest=fewest, most=None, allowed=np.isin([0, 1, 2], options))


@pytest.mark.parametrize(
    ("problem", "cause"),
    [
        (Problem(LIKED, []), NoSolution(Obstacle.NO_SLOTS)),
        (Problem(Preferences.of([[]]), [ANY]), NoSolution(Obstacle.TOO_FEW_OPTIONS)),
        (Problem(LIKED, [NEEDY] * 4), NoSolution(Obstacle.TOO_FEW_OPTIONS)),
        (Problem(LIKED, [ANY], before=[(1, 1)]), NoSolution(Obstacle.CIRCULAR_ORDER, (1,))),
        (
            Problem(LIKED, [ANY], before=[(0, 1), (1, 2), (2, 0)]),
            NoSolution(Obstacle.CIRCULAR_ORDER, (1, 2, 0)),
        ),
        (Problem(LIKED, [only(0, 2)], place_all=True), NoSolution(Obstacle.NOT_ALLOWED, (1,))),
        (Problem(LIKED, [only(0, fewest=1)] * 2), NoSolution(Obstacle.NOT_ALLOWED)),
        (
            Problem(LIKED, [Slot(capacity=3)] * 3, np.array([1, 4, 3]), place_all=True),
            NoSolution(Obstacle.TOO_LONG, options=(1,)),
        ),
        (
            Problem(LIKED, [ANY, Slot(fewest=1, capacity=1)], SIZES),
            NoSolution(Obstacle.TOO_LONG, slots=(1,)),
        ),
        (Problem(vetoing(0, 1, 2), [NEEDY]), NoSolution(Obstacle.ALL_VETOED, slots=(0,))),
        (Problem(vetoing(0, 2), [NEEDY] * 2), NoSolution(Obstacle.TOO_MANY_VETOES, (0, 2))),
        (Problem(LIKED, [Slot()] * 2, place_all=True), NoSolution(Obstacle.NOT_ENOUGH_ROOM)),
        (
            Problem(LIKED, [Slot(most=None, capacity=3)] * 2, SIZES, place_all=True),
            NoSolution(Obstacle.NOT_ENOUGH_ROOM),
        ),
        (
            Problem(LIKED, [only(0, 1), only(2)], place_all=True, before=[(2, 0)]),
            NoSolution(Obstacle.ORDER, (0, 2)),
        ),
        (Problem(LIKED, [ANY, only()], place_all=True, even=True), NoSolution(Obstacle.UNEVEN)),
        (Problem(vetoing(1, 2), [only(0, fewest=1)] * 2), NoSolution(Obstacle.NO_FIT)),
    ],
)
def test_the_cause_is_named(problem, cause):
    assert solve(problem, seconds=60) == cause
