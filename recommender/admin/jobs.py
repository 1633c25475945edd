"""One page that starts a long job, follows it and lists the earlier ones."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied, ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern
from django.utils.translation import gettext_lazy as _

from recommender.importers.movielens.download import MAX_ARCHIVE_BYTES
from recommender.learning import jobs
from recommender.models import Catalogue
from recommender.models.jobs import Job

JOBS_SHOWN = 10
SECONDS_BETWEEN_LOOKS = 2
DOWNLOADS = {
    "ml-latest-small": _("Small: 100,000 ratings of films up to 2018"),
    "ml-32m": _("Large: 32 million ratings; needs several GB of memory"),
}


class JobForm(forms.Form):
    kind = forms.ChoiceField(choices=Job.Kind)
    catalogue = forms.ModelChoiceField(Catalogue.objects.listed(), empty_label=None, required=False)
    download = forms.ChoiceField(choices=DOWNLOADS, required=False)
    upload = forms.FileField(required=False, widget=forms.FileInput({"accept": ".zip"}))

    def clean(self) -> dict[str, Any]:
        kind, catalogue, download, upload = map(self.cleaned_data.get, self.fields)
        if kind != Job.Kind.MOVIELENS and catalogue:
            return {"kind": kind, "catalogue": catalogue}
        if kind != Job.Kind.MOVIELENS or not (upload or download):
            raise ValidationError(_("Choose what to work on."))
        if upload and upload.size > MAX_ARCHIVE_BYTES:
            raise ValidationError(_("An archive can be up to %g GB.") % (MAX_ARCHIVE_BYTES / 1e9))
        return {"kind": kind, "upload": upload} if upload else {"kind": kind, "download": download}


@admin.register(Job)
class JobAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def get_urls(self) -> list[URLPattern]:
        return [url for url in super().get_urls() if url.name == "recommender_job_changelist"]

    def changelist_view(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        if not self.has_change_permission(request):
            raise PermissionDenied
        if request.method == "POST":
            self._obey(request)
            return redirect(request.path)
        jobs.notice_deaths()
        recent = list(Job.objects.select_related("catalogue")[:JOBS_SHOWN])
        busy = any(job.state == Job.State.RUNNING for job in recent)
        context = {
            **self.admin_site.each_context(request),
            "title": _("Training and MovieLens"),
            "opts": self.opts,
            "form": None if busy else JobForm(),
            "jobs": recent,
        }
        headers = {"Refresh": SECONDS_BETWEEN_LOOKS} if busy else {}
        return TemplateResponse(request, "admin/recommender/jobs.html", context, headers=headers)

    def _obey(self, request: HttpRequest) -> None:
        if (number := request.POST.get("stop", "")).isdecimal():
            for job in jobs.running().filter(pk=number):
                jobs.finish(job, Job.State.FAILED, _("%s stopped it.") % request.user)
        elif not (form := JobForm(request.POST, request.FILES)).is_valid():
            messages.error(request, str(next(iter(form.errors.values()))[0]))
        else:
            try:
                jobs.start(**form.cleaned_data)
            except jobs.BusyError as error:
                messages.error(request, str(error))
