from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _

from groups.actions import chat
from groups.admin.read_only import LookOnly
from groups.models import Message


@admin.register(Message)
class MessageAdmin(LookOnly, admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ("excerpt", "author", "group", "created")
    list_filter = ("created",)
    list_select_related = ("author", "group", "option__item")
    search_fields = ("text", "author__name", "group__name")
    fields = ("text", "author", "group", "created")
    ordering = ("-pk",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Message]:
        return super().get_queryset(request).filter(deleted=None, author__isnull=False)

    @admin.display(description=_("message"))
    def excerpt(self, message: Message) -> str:
        return Truncator(message.text or str(message.option)).chars(120)

    def delete_model(self, request: HttpRequest, obj: Any) -> None:
        chat.erase(messages=Message.objects.filter(pk=obj.pk))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Message]) -> None:
        chat.erase(messages=queryset)
