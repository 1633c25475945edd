"""Every region of one member's screen."""

from groups.cards.dealer import Dealer
from groups.regions import answers, banners, board, chips, controls, critiques, personal
from groups.room.rendering import Region
from groups.room.room import Room
from groups.room.state import RoomState


def regions_for(state: RoomState, room: Room, dealer: Dealer) -> dict[str, Region | None]:
    viewer, member = dealer.viewer, dealer.member
    sees_board = room.snapshot.shows_board_to(member)
    waiting = [guest for guest in room.guests_of(member) if state.dealer(guest).has_cards]
    return {
        # Shared
        "title": room.title,
        "people": room.people,
        "days": room.days if dealer.is_playing else None,
        "after": answers.after(room) if sees_board else None,
        "headline": board.headline(room, sees_board=sees_board),
        # Personal
        "chips": chips.chips(room, viewer),
        "banners": banners.banners(room, dealer, waiting),
        "peek": answers.peek(room, dealer),
        "critiques": critiques.critiques(room, member) if sees_board else None,
        "board": board.board(room, viewer),
        "footnotes": board.footnotes(room, viewer),
        "personal": personal.personal(room, viewer) if sees_board else None,
        "controls": controls.controls(room, member),
        "call": banners.call(room, member),
        "chat": state.chat.region_for(member),
    }


def render_regions(state: RoomState, room: Room, dealer: Dealer) -> dict[str, str]:
    regions = regions_for(state, room, dealer)
    return {name: room.render(name, region) for name, region in regions.items()}
