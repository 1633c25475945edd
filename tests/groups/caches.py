from groups.room import live_room
from groups.state.occasion_shift import model_for


def forget_boards():
    """As a restart would."""
    live_room.forget()
    model_for.cache_clear()
