"""The switch for Wikipedia, which the first admin is offered too."""

from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.template.defaultfilters import filesizeformat
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from recommender.admin.common import OneRowAdmin
from recommender.models import WikipediaSettings
from recommender.pictures.files import Source, sizes_from
from recommender.wikimedia.pictures import due, follow_the_switch
from recommender.wikimedia.refreshing import refresh_soon


class WikipediaForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = WikipediaSettings
        fields = ("is_on", "contact", "free_only")

    def clean(self) -> None:
        super().clean()
        if self.cleaned_data.get("is_on") and self.cleaned_data.get("contact") == "":
            raise ValidationError({"contact": _("Wikimedia needs a way to reach you.")})

    def apply(self) -> None:
        """Inside a transaction."""
        switch = self.instance
        switch.problem = ""
        switch.save()
        if {"is_on", "free_only"} & {*self.changed_data}:
            follow_the_switch(switch)
        if switch.is_on:
            refresh_soon()


@admin.register(WikipediaSettings)
class WikipediaAdmin(OneRowAdmin):
    form = WikipediaForm
    fields = ("status", *WikipediaForm.Meta.fields)
    readonly_fields = ("status",)

    @admin.display(description=_("status"))
    def status(self, switch: WikipediaSettings) -> str:
        """As it is stored, whatever a refused form has set."""
        return status_of(WikipediaSettings.current())

    def save_model(
        self, request: HttpRequest, obj: WikipediaSettings, form: Any, change: bool
    ) -> None:
        form.apply()


def status_of(switch: WikipediaSettings) -> str:
    if not switch.is_on:
        return str(_("Off. Cards show emblems, and no new titles arrive."))
    sizes = sizes_from(Source.WIKIPEDIA)
    facts = {"count": len(sizes), "size": filesizeformat(sum(sizes)), "due": due().count()}
    progress = _("Pictures: %(count)d, in %(size)s. Still to look up: %(due)d.") % facts
    is_resting = switch.resting_until and switch.resting_until > timezone.now()
    problem = _("Wikimedia asks for fewer requests.") if is_resting else switch.problem
    return f"{problem} {progress}".strip()
