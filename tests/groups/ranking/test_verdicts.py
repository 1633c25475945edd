"""Options that the catalogue cannot check against a dealbreaker."""

import pytest

from tests.groups.cast import gather

pytestmark = pytest.mark.django_db

HOME_VIDEO = "Our wedding video"


def with_a_typed_film(*, private=False):
    ana, ben = gather("films", names=("Ana", "Ben"))
    ben.want("under 2h", private=private)
    ana.do("add/", options=HOME_VIDEO)
    for friend in (ana, ben):
        friend.answer(Our_wedding_video=5, Up=2, Shrek=2).finish()
    return ana, ben


def test_a_typed_in_film_that_all_love_leads_and_its_outcome_says_that_it_is_unchecked():
    ana, ben = with_a_typed_film()

    ana.press(f"Settle on {HOME_VIDEO}")

    assert "dealbreaker" in ben.read("#summary")[0]


def test_any_member_may_say_that_it_fits_and_the_limits_owner_has_the_last_word():
    ana, ben = with_a_typed_film()

    ana.press("It fits", ana.on(HOME_VIDEO))
    assert ben.events[-1] == f"Ana says that {HOME_VIDEO} meets “2 h or less”."
    assert ana.read(".verdict", ana.on(HOME_VIDEO)) == ["Meets: 2 h or less"]

    ben.press("It doesn’t", ben.on(HOME_VIDEO))
    assert HOME_VIDEO not in ana.board


def test_nobody_can_talk_a_known_length_round():
    ana, ben = with_a_typed_film()
    token = ben.page(ben.on(HOME_VIDEO)).select_one("[name=fits]")["value"]

    ben.do(ben.on("Titanic") + "judge/", fits=token)

    assert ana.read(".verdict", ana.on("Titanic")) == ["Breaks: 2 h or less"]


def test_an_outcome_unchecked_against_a_private_limit_says_so_to_its_owner_alone():
    ana, ben = with_a_typed_film(private=True)

    ana.press(f"Settle on {HOME_VIDEO}")

    assert "your private “2 h or less”" in ben.read(".unchecked")[0]
    assert "could not check" not in ana.read("main")[0]
