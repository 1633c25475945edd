"""The latest comparison of predictors, as a bar chart for each metric."""

from typing import TYPE_CHECKING, Any, NamedTuple

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import URLPattern
from django.utils.translation import gettext as _

from recommender.learning.metric_labels import MEASURES, Measure, Results
from recommender.models.comparisons import Comparison

if TYPE_CHECKING:
    ModelAdmin = admin.ModelAdmin[Comparison]
else:
    ModelAdmin = admin.ModelAdmin

ROW_HEIGHT = 22
LONGEST_BAR = 160


class Bar(NamedTuple):
    predictor: str
    text: str
    best: bool
    x: int
    y: int
    length: int


class Chart(NamedTuple):
    measure: Measure
    bars: list[Bar]
    height: int


def chart(measure: Measure, results: Results) -> Chart:
    """Bars grow from zero, and leftward for a negative value."""
    values, best = measure.values(results), measure.best(results)
    ends = [0.0, *(value or 0.0 for value in values.values())]
    unit = LONGEST_BAR / (max(ends) - min(ends) or 1)
    bars = [
        Bar(
            predictor=name,
            text=measure.text(value),
            best=value == best,
            x=round((min(value or 0, 0) - min(ends)) * unit),
            y=row * ROW_HEIGHT,
            length=round(abs(value or 0) * unit),
        )
        for row, (name, value) in enumerate(values.items())
    ]
    return Chart(measure, bars, len(bars) * ROW_HEIGHT)


@admin.register(Comparison)
class ComparisonAdmin(ModelAdmin):
    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Comparison | None = None) -> bool:
        return False

    def get_urls(self) -> list[URLPattern]:
        return [
            url for url in super().get_urls() if url.name == "recommender_comparison_changelist"
        ]

    def changelist_view(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        latest = Comparison.objects.first()
        results = latest.results if latest else {}
        context = {
            **self.admin_site.each_context(request),
            "title": _("Latest comparison of predictors"),
            "opts": self.opts,
            "comparison": latest,
            "charts": [chart(m, results) for m in MEASURES if m.best(results) is not None],
        }
        return TemplateResponse(request, "admin/recommender/comparison/latest.html", context)
