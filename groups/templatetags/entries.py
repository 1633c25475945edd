from collections.abc import Hashable

from django import template
from django.template import Context
from django.utils.translation import get_language

from groups import access
from groups.models import Member, Message
from groups.room.entries import Entry
from groups.room.rendering import rendered

register = template.Library()


@register.simple_tag(takes_context=True)
def board_entry(context: Context, entry: Entry) -> str:
    """Most answers leave most entries as they were, so each is rendered apart."""
    facts = {"entry": entry, "decision": context["decision"], "place": "board"}
    return rendered("room/entry.html", get_language(), facts)


@register.simple_tag
def include_once(name: str, **facts: Hashable) -> str:
    """As `include ... only`, for a part that many pages share."""
    return rendered(name, get_language(), facts)


@register.filter
def deletable_by(message: Message, reader: Member | None) -> bool:
    return reader is not None and access.may_delete_message(reader, message)
