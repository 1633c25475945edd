from typing import Any

from django import forms
from django.contrib import admin
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from recommender.admin.common import ListedCatalogueFilter, NamesNoUsers
from recommender.admin.fields import MonthsField, NamesField, field_for
from recommender.catalogue.facts import facts
from recommender.catalogue.titles import fold
from recommender.importers.catalogue.table import ID_FIELDS
from recommender.models import Attribute, Catalogue, Item
from recommender.pictures.files import drop_unused_pictures, picture_of


class ItemForm(forms.ModelForm):  # type: ignore[type-arg]
    """`ItemAdmin` adds a field for each attribute that the item's catalogue declares."""

    attributes: dict[str, Attribute] = {}
    aliases = NamesField(label=_("Also known as"), required=False, help_text=_("One a line."))

    class Meta:
        widgets = {"pitch": forms.Textarea(attrs={"rows": 2})}

    def clean(self) -> None:
        super().clean()
        values = {}
        for name, attribute in self.attributes.items():
            value = self.cleaned_data.get(name)
            # No ticks can mean "no month" or "unknown", so an unknown stays one.
            unticked = isinstance(self.fields[name], MonthsField) and not any(value or ())
            if value in (None, "", []) or (unticked and attribute.key not in self.instance.values):
                continue
            values[attribute.key] = value
        self.instance.values = values


@admin.register(Item)
class ItemAdmin(NamesNoUsers):
    form = ItemForm
    list_display = ("__str__", "catalogue", "summary", "renown", "offered")
    list_filter = (
        ("catalogue", ListedCatalogueFilter),
        "offered",
        ("movielens_id", admin.EmptyFieldListFilter),
        ("added_from_wikidata", admin.EmptyFieldListFilter),
    )
    search_fields = ("search_key",)
    ordering = ("-renown", "title")
    actions: tuple[str, ...] = ("retire", "offer")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Item]:
        listed = Item.objects.filter(catalogue__listed=True)
        return listed.prefetch_related("catalogue__attributes").order_by(*self.ordering)

    def get_field_queryset(self, db: Any, db_field: Any, request: Any) -> QuerySet[Catalogue]:
        return Catalogue.objects.listed()

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Item], search_term: str
    ) -> tuple[QuerySet[Item], bool]:
        return super().get_search_results(request, queryset, fold(search_term))

    @admin.display(description=_("facts"))
    def summary(self, item: Item) -> str:
        return " · ".join(f.text for f in facts(item.catalogue.attributes.all(), item.values))

    @admin.display(description=_("picture"))
    def picture(self, item: Item) -> str:
        if (found := picture_of(item)) is None:
            return self.get_empty_value_display()
        return format_html(
            '<img src="{}" alt="" height="200">', reverse("poster", args=[found.name])
        )

    def get_readonly_fields(self, request: HttpRequest, obj: Item | None = None) -> list[str]:
        return ["catalogue", "summary", "picture"] if obj else []

    def get_fieldsets(self, request: HttpRequest, obj: Item | None = None) -> Any:
        own = ("catalogue", "title", "aliases", "pitch", "emblem", "renown", "offered")
        main = (None, {"fields": own})
        ids = (_("Ids elsewhere"), {"fields": ID_FIELDS})
        if obj is None:
            return [main, ids]
        editable = self.has_change_permission(request, obj)
        names = tuple(_attribute_fields(obj)) if editable else ("summary",)
        picture = (_("Picture"), {"fields": ("picture", "takes_wikipedia_picture")})
        return [main, (_("Facts"), {"fields": names}), picture, ids]

    def get_form(
        self, request: HttpRequest, obj: Item | None = None, change: bool = False, **kwargs: Any
    ) -> Any:
        if obj is not None and self.has_change_permission(request, obj):
            attributes = _attribute_fields(obj)
            fields = {name: field_for(a, obj.values.get(a.key)) for name, a in attributes.items()}
            kwargs["form"] = type("ItemForm", (ItemForm,), {"attributes": attributes, **fields})
        return super().get_form(request, obj, change, **kwargs)

    def response_add(
        self, request: HttpRequest, obj: Item, post_url_continue: str | None = None
    ) -> HttpResponse:
        """Only now is the catalogue known, so go on to the page that asks for the facts."""
        if "_addanother" not in request.POST:
            request.POST = request.POST.copy()  # type: ignore[assignment]
            request.POST["_continue"] = "1"  # type: ignore[misc]
        return super().response_add(request, obj, post_url_continue)

    def save_model(self, request: HttpRequest, obj: Item, form: Any, change: bool) -> None:
        if {"title", "value_year", "wikidata_id", "takes_wikipedia_picture"} & {*form.changed_data}:
            obj.wikipedia_picture, obj.wikipedia_due = {}, None
            transaction.on_commit(drop_unused_pictures)
        super().save_model(request, obj, form, change)
        obj.catalogue.revise()

    def delete_model(self, request: HttpRequest, obj: Item) -> None:
        super().delete_model(request, obj)
        obj.catalogue.revise()

    @transaction.atomic
    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Item]) -> None:
        _revise_catalogues_of(queryset)
        super().delete_queryset(request, queryset)

    @admin.action(description=_("Retire selected items"), permissions=["change"])
    @transaction.atomic
    def retire(self, request: HttpRequest, queryset: QuerySet[Item]) -> None:
        _revise_catalogues_of(queryset)
        self.message_user(request, _("Items retired: %d.") % queryset.update(offered=False))

    @admin.action(description=_("Offer selected items again"), permissions=["change"])
    @transaction.atomic
    def offer(self, request: HttpRequest, queryset: QuerySet[Item]) -> None:
        _revise_catalogues_of(queryset)
        self.message_user(request, _("Items offered: %d.") % queryset.update(offered=True))


def _attribute_fields(item: Item) -> dict[str, Attribute]:
    return {f"value_{attribute.key}": attribute for attribute in item.catalogue.attributes.all()}


def _revise_catalogues_of(items: QuerySet[Item]) -> None:
    for catalogue in Catalogue.objects.filter(pk__in=items.values("catalogue")):
        catalogue.revise()
