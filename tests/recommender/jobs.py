"""An operator who runs jobs from a real server's console."""

import time

from tests.groups.cast import soup, texts

JOBS = "/admin/recommender/job/"
FILMS = 1
RATINGS = "userId,movieId,rating,timestamp\n" + "".join(
    f"{n},{film},{1 + n % 5}.0,1\n" for n in range(20) for film in (10, 20, 30)
)


def upload(operator, content):
    form = {
        "kind": "movielens",
        "csrfmiddlewaretoken": operator.client.cookies["middleground_csrf"],
    }
    operator.client.post(JOBS, data=form, files={"upload": ("ml.zip", content)})


def result(operator):
    deadline = time.monotonic() + 90
    while "Refresh" in (response := operator.get(JOBS)).headers:
        assert time.monotonic() < deadline
        time.sleep(0.3)
    return texts(soup(response.content).select_one(".job"), ".state, .report")
