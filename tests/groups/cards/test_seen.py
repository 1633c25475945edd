import pytest

from groups.models import Answer, Rating
from recommender.models import Item
from tests.groups.cast import gather, soup

pytestmark = pytest.mark.django_db


def item_up(friend):
    return Item.objects.get(pk=friend.page().select_one(".card")["data-ref"][1:])


def test_one_tap_passes_a_card_over_and_stars_are_offered_beside_the_next():
    ana, _ben = gather("films", names=("Ana", "Ben"))
    seen = item_up(ana)

    deck = soup(ana.press("Seen it").content)

    assert deck.h2.text != seen.title
    assert (Answer.objects.get().step, Rating.objects.get().step) == (None, None)
    after_stars = soup(ana.do(deck.select(".just-seen button")[3]["formaction"], step=4).content)
    assert (Rating.objects.get().item, Rating.objects.get().step) == (seen, 4)
    assert after_stars.h2 == deck.h2


def test_stars_that_were_given_before_outlive_the_tap():
    ana, _ben = gather("films", names=("Ana", "Ben"))
    ana.do(ana.on("Alien") + "seen/", step=2), ana.do(ana.on("Alien") + "seen/")

    assert Rating.objects.get().step == 2


def test_film_lovers_soon_get_cards_that_they_have_not_seen():
    friends = gather("films")
    later = []
    for number in range(10):
        for friend in friends:
            is_seen = item_up(friend).renown >= 6
            friend.press("Seen it") if is_seen else friend.answer_card(3)
            later += [is_seen] * (number >= 5)
            if number >= 5 and friend.card is None:
                friend.do("deck/more/", count=3)

    assert sum(later) < len(later) / 3


def test_less_famous_is_a_chip_and_a_typed_wish():
    ana, ben = gather("films", names=("Ana", "Ben"))
    for friend in (ana, ben):
        friend.answer(Titanic=4, Tampopo=4).finish()

    ana.press("less famous", ana.on("Titanic"))

    assert ben.board[0] == "Tampopo"
    assert "Less famous than Tampopo" in ben.page("search/?q=something+less+mainstream").text


def test_those_who_have_seen_every_card_get_ever_more_obscure_ones_and_a_board_of_unseen_films():
    friends = ana, _ben = gather("films", names=("Ana", "Ben"))
    seen = []
    for friend in friends * 10:
        seen.append(item_up(friend))
        friend.press("Seen it")

    assert max(item.renown for item in seen[12:]) <= 6
    assert not {*ana.finish().board} & {item.title for item in seen}
