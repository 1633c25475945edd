"""Long runs of one thing, which is what makes a careless pattern quadratic."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from time import process_time
from timeit import repeat

from django.http import QueryDict

from benchmarks.load.parsers import GROWTH
from groups import size_limits
from groups.forms.room import ProposalsForm
from groups.forms.tables import TableForm
from recommender.importers.history.reading import read_history
from recommender.importers.own_table.reading import MAX_CHARACTERS
from recommender.tables.reader import TableError

# Input that is refused at once leaves only noise to compare.
NEGLIGIBLE_SECONDS = 0.02
RUNS = (" ", "\n", ",", '"', "(", "[", "1", "1 ", "111,", "a", "a ", "a\n", "-", "|", "www.", "€")


def worst_cases() -> dict[str, tuple[float, float, str]]:

    def pasted(text: str) -> object:
        return ProposalsForm({"options": text}).errors

    def table(text: str) -> object:
        (sent := QueryDict(mutable=True))["cells"] = text
        return TableForm(sent).errors

    def history(text: str) -> None:
        with suppress(TableError):
            read_history(text.encode(), "films.csv")

    # No cell can be longer than the csv module allows.
    cell = 130_000
    return {
        "a list's line": _worst(pasted, "Pizza{}x", size_limits.PASTE_LENGTH),
        "a list's link": _worst(pasted, "Pizza https://a.example/{}x", size_limits.PASTE_LENGTH),
        "a table's text": _worst(table, "Name,Price\nA,1\nB,2\n{}", MAX_CHARACTERS),
        "a table's header": _worst(table, "Name\tPrice{}x\nA\t1\nB\t2", cell),
        "a table's cell": _worst(table, "Name\tPrice\nA\t1\nB\t2\nC\t3{}!", cell),
        "a history's title": _worst(history, "Title\tRating\nAlien{}!\t4", cell),
        "a history's rating": _worst(history, "Title\tRating\nAlien\t4{}!", cell),
    }


def _worst(read: Callable[[str], object], frame: str, length: int) -> tuple[float, float, str]:
    cases = []
    for run in RUNS:
        count = (length - len(frame)) // len(run)
        texts = frame.format(run * (count // GROWTH)), frame.format(run * count)
        small, large = (
            min(repeat(partial(read, text), timer=process_time, number=1, repeat=2))
            for text in texts
        )
        cases.append((large / max(small, NEGLIGIBLE_SECONDS / GROWTH), large, run))
    return max(cases)
