from django import template
from django.template import Context
from django.template.loader import render_to_string
from django.utils.translation import get_language

from groups import access
from groups.board.board import Entry
from groups.models import Member, Message

register = template.Library()


@register.simple_tag(takes_context=True)
def board_entry(context: Context, entry: Entry) -> str:
    """Most answers leave most of the board as it was, so a room remembers each entry's HTML."""
    rendered: dict[object, str] = context["room"].around.rendered
    breaks = dict(context.get("ruled_out") or ()).get(entry.candidate.ref)
    key = (get_language(), entry.signature, breaks)
    if key not in rendered:
        facts = {"entry": entry, "decision": context["decision"], "place": "board"}
        facts["breaks"] = breaks
        rendered[key] = render_to_string("room/entry.html", facts)
    return rendered[key]


@register.filter
def deletable_by(message: Message, reader: Member | None) -> bool:
    return reader is not None and access.may_delete_message(reader, message)
