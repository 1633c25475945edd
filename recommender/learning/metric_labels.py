"""The metrics of a comparison, as people read them."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext_lazy as _

if TYPE_CHECKING:
    from django_stubs_ext import StrPromise

# By predictor, then by metric.
Results = Mapping[str, Mapping[str, float | None]]


class Measure(NamedTuple):
    key: str
    label: "StrPromise"
    meaning: "StrPromise"
    lower_is_better: bool = False

    def values(self, results: Results) -> dict[str, float | None]:
        return {name: metrics.get(self.key) for name, metrics in results.items()}

    def best(self, results: Results) -> float | None:
        known = [value for value in self.values(results).values() if value is not None]
        return (min if self.lower_is_better else max)(known, default=None)

    def text(self, value: float | None) -> str:
        return "-" if value is None else f"{value:.{1 if self.key == 'seconds' else 4}f}"


MEASURES = (
    Measure("rmse", _("RMSE"), _("Root mean squared error of a predicted rating."), True),
    Measure("mae", _("MAE"), _("Mean absolute error of a predicted rating."), True),
    Measure("precision", _("Precision"), _("Predicted likes that were real.")),
    Measure("recall", _("Recall"), _("Real likes that were predicted.")),
    Measure("f1", _("F1"), _("Precision and recall in one figure.")),
    Measure("roc_area", _("ROC area"), _("How often a like scores above a dislike.")),
    Measure("ndcg", _("nDCG"), _("How good the first ten of a person’s ranking are.")),
    Measure("kendall_tau", _("Kendall’s tau"), _("Agreement with a person’s own order.")),
    Measure("coverage", _("Coverage"), _("Share of the catalogue in anyone’s top ten.")),
    Measure("diversity", _("Diversity"), _("How unlike the items of a top ten are.")),
    Measure(
        "serendipity", _("Serendipity"), _("Share of a top ten that is liked, yet not obvious.")
    ),
    Measure("consensus", _("Consensus"), _("How closely a group agrees on its pick.")),
    Measure(
        "satisfied", _("Fairness: satisfied"), _("Share of a group that is pleased with its pick.")
    ),
    Measure("worst_off", _("Fairness: worst off"), _("The lowest rating in a group for its pick.")),
    Measure("regret", _("Regret"), _("How far a group’s pick falls short of its best."), True),
    Measure("seconds", _("Seconds"), _("Time to learn, then score every item for everyone."), True),
)
