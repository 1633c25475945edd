from collections.abc import Hashable

from django import template
from django.template import Context
from django.utils.translation import get_language

from groups import access
from groups.models import Member, Message
from groups.room.rendering import Renderer

register = template.Library()


@register.simple_tag(takes_context=True)
def part(context: Context, name: str, **values: Hashable) -> str:
    """As `include ... only`. Most answers leave most parts as they were, so a room keeps them."""
    renderer: Renderer = context.get("renderer") or Renderer()
    return renderer.render(name, get_language(), **values)


@register.filter
def deletable_by(message: Message, reader: Member | None) -> bool:
    return reader is not None and access.may_delete_message(reader, message)
