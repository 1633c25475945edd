import pytest

from groups.models import Answer, Rating
from recommender.engine.cards.choosing import FEWEST_ANSWERS, MOST_ANSWERS
from tests.groups.cast import MEALS, Friend, gather, soup, texts
from tests.groups.overtaking import overtaken, writes_of
from tests.sampling import first_of

pytestmark = pytest.mark.django_db


def test_answering_the_same_card_three_times_is_one_answer():
    ana, *_ = gather(options=MEALS)

    for step in (2, 4, 4):
        ana.answer(Pizza=step)

    assert list(Answer.objects.values_list("step", flat=True)) == [4]


@pytest.mark.parametrize("step", ["0", "6", "2.5", "yes"])
def test_an_answer_off_the_scale_is_refused(step):
    ana, *_ = gather(options=MEALS)

    ana.refusal(ana.on("Pizza") + "reply/", step=step)

    assert not Answer.objects.exists()


def test_undo_clears_the_answer_and_shows_that_card_again():
    ana, *_ = gather("films")
    first = ana.answer_card(1)

    deck = soup(ana.press("Undo").content)

    assert texts(deck, "h2") == [first]
    assert not Answer.objects.exists()


def test_a_card_has_a_pitch_a_runtime_and_a_link_out():
    ana, *_ = gather("films")

    card = ana.page(f"?card={ana.ref('Alien')}").select_one(".card")

    assert "1 h 57" in texts(card, ".facts > *")
    assert len(texts(card, ".pitch")[0]) > 40
    assert "Alien+1979" in card.a["href"]


def test_a_destination_card_shows_its_year_of_weather():
    ana, *_ = gather("destinations")

    assert len(ana.page().select(".card .year-chart rect")) == 12


def test_skipping_is_not_no_and_the_card_does_not_return():
    ana, ben = gather(options=MEALS, names=("Ana", "Ben"))
    ana.answer(Pizza=5, Sushi=3, Tacos=3)

    assert sorted(ben.play("")) == list(MEALS)
    assert (ben.board[0], ben.read(".why")[0]) == ("Pizza", "1 of 2 loves it so far.")


def test_seen_is_one_persons_lasting_rating_and_not_an_answer():
    ana, ben, _ = gather("films")
    ref = ana.ref("Alien")

    ana.do(f"options/{ref}/seen/", step=1)

    assert list(Rating.objects.values_list("item__title", "step")) == [("Alien", 1)]
    assert not ben.page(f"?card={ref}").select(".stars")
    assert "Guess" in ana.finish().read(".spread li", f"options/{ref}/")[0]
    assert "No way" not in ana.read(".spread", f"options/{ref}/")[0]


@pytest.mark.parametrize("step", first_of([1, 2, 3, 5, ""]))
def test_a_round_is_finite_however_people_answer(step):
    ana, *_ = gather("films")

    dealt = ana.play(step)

    assert len(set(dealt)) == len(dealt) <= 2 * MOST_ANSWERS
    assert len(ana.board) == 3


def test_everyone_starts_with_the_same_three_cards():
    friends = gather("films")

    openings = [{friend.answer_card(4) for _ in range(3)} for friend in friends]

    assert openings[0] == openings[1] == openings[2]


def test_everyones_progress_shows():
    ana, ben, cleo = gather(options=MEALS)
    ana.play(4)
    ben.answer(Pizza=4, Sushi=4)

    assert cleo.read(".person") == [
        "A Ana is away, finished",
        "B Ben is away, 2 answered",
        "C Cleo is away,",
    ]


def test_others_answers_show_card_by_card_and_the_board_only_at_the_end():
    ana, ben, _ = gather(options=MEALS)
    ana.answer(Pizza=5, Sushi=1, Tacos=2)

    assert ben.read(".peek, .board, .feed") == [""]
    assert ben.read(".spread", ben.on("Sushi")) == []
    assert ben.get(ben.room + "options/").status_code == 422
    assert ben.answer(Pizza=3).read(".peek, .board, .feed") == ["Pizza: AnaLove it"]
    assert len(ben.finish().read(".feed li")) == 4


def test_a_late_option_is_unanswered_and_earlier_voters_are_asked():
    ana, ben = gather(options=["Pizza"], names=("Ana", "Ben"))
    ana.play(4), ben.play(4)

    ben.do("add/", options="Curry")

    assert ana.read(".why") == ["You both like it.", "Nobody has answered this one yet."]
    ana.press("Catch up")
    assert ana.play(5) == ["Curry"]


def test_an_early_finisher_gets_at_most_three_catch_up_cards():
    ana, *others = gather("films")
    ana.answer_card(3)
    ana.finish()
    for friend in others:
        friend.play(lambda card: 5 if "Comedy" in card else 4)

    caught_up = []
    while ana.read("[name=count].primary"):
        ana.press("Catch up")
        caught_up += ana.play(2)

    assert 1 <= len(caught_up) <= 3


def test_a_finished_member_can_ask_for_three_more():
    ana, *_ = gather("films")
    ana.finish().press("More cards")

    assert len(ana.play(3)) == 3


def test_a_latecomer_to_an_open_decision_still_gets_cards_before_the_board():
    ana, *_ = gather(options=MEALS)
    ana.do("end-round/")

    dan = Friend("Dan").join(ana)

    assert dan.board == []
    assert len(dan.play(3)) == 3


def test_cards_work_as_plain_forms():
    ana, *_ = gather("films")
    first = ana.card

    response = ana.post(ana.page().select_one(".deck")["action"], {"step": 4})

    assert response.headers["Location"] == ana.room
    assert ana.card not in (first, None)


def test_in_a_crowd_no_card_repeats_although_they_are_dealt_from_a_recent_board():
    host, *_ = gather("films", names=[f"Guest {number}" for number in range(20)])

    deck, dealt = host.page(), []
    while form := deck.select_one(".deck"):
        dealt.append(form.h2.text)
        deck = soup(host.do(form["action"], step=3).content)

    assert FEWEST_ANSWERS <= len(set(dealt)) == len(dealt) <= MOST_ANSWERS


@pytest.mark.parametrize(("count", "rows"), [(12, 12), (13, 0)])
def test_a_dozen_own_options_are_answered_on_one_screen(count, rows):
    ana, _, _ = gather(options=[f"Place {n}" for n in range(count)])

    assert len(ana.read(".at-once [data-option]")) == rows


def test_on_one_screen_a_blank_is_a_skip_and_a_reworded_option_is_asked_again():
    ana, ben, _ = gather(options=["Pizza", "Sushi", "Tacos"])
    rows = {row.b.text.strip(): row.input["value"] for row in ben.page().select("[data-option]")}
    ana.do(ana.on("Tacos") + "edit/", title="Tripe")

    ben.do("deck/all/", shown=[*rows.values()], **{rows["Pizza"]: 5, rows["Tacos"]: 5})

    assert dict(Answer.objects.values_list("option__title", "step")) == {"Pizza": 5, "Sushi": None}
    assert ben.card == "Tripe"


def test_answers_on_one_screen_are_all_kept_or_all_refused_whenever_the_host_settles():
    ana, ben, _ = gather(options=MEALS)
    ana.answer(Pizza=5).finish()
    shown = [row.input["value"] for row in ben.page().select("[data-option]")]
    settling = writes_of(lambda: ana.do(ana.on("Pizza") + "settle/", now="", overrule="on"))

    def kept():
        ben.attempt("deck/all/", shown=shown, **dict.fromkeys(shown, 4))
        return Answer.objects.filter(member__name="Ben").count()

    assert set(overtaken(kept, settling)) == {0, 3}


def test_a_tick_on_a_row_that_has_changed_since_is_refused_aloud():
    ana, ben, _ = gather(options=MEALS)
    row = ben.page().select_one(".scoring:-soup-contains(Sushi) [name=shown]")["value"]
    ana.do(ana.on("Sushi") + "edit/", title="Liver")

    assert "has changed" in ben.refusal("deck/all/", shown=row, tick="", **{row: 5})
