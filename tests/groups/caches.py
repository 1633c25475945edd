from groups.ranking import cache
from groups.room import chat, group_context, rendering
from groups.state.occasion_shift import model_for


def forget_boards():
    """Empty every cache of what rooms look like, as a restart would."""
    cache.forget()
    rendering.forget()
    for remembering in (group_context.context_of, chat._latest_messages, model_for):
        remembering.cache_clear()
