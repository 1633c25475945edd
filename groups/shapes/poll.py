"""A question in the chat. It has no room, so all that can be done with it is to vote."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from groups import size_limits
from groups.names import fold
from groups.options.pasting import Proposal
from groups.presets import preset
from groups.shapes.one import PickOne


@preset
class Poll(PickOne):
    slug = "poll"
    emoji = "📊"
    label = _("Quick poll")
    hint = _("A question in the chat, with no winner needed")
    question = _("What do you think?")
    place = 90
    asks = ("options",)
    names_members = True
    in_chat = True

    def opening(self, form: Mapping[str, Any]) -> tuple[str, Sequence[Proposal]]:
        if not 2 <= len({fold(o.title) for o in form["options"]}) <= size_limits.POLL_OPTIONS:
            raise ValidationError(_("Give between 2 and %d options.") % size_limits.POLL_OPTIONS)
        return super().opening(form)
