import itertools

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from recommender.engine.rules import RULES
from tests.groups.cast import MEALS, gather, soup, text_of

pytestmark = pytest.mark.django_db


def test_one_no_way_outweighs_two_loves():
    ana, ben, cleo = gather(options=MEALS)
    ana.answer(Pizza=5, Sushi=3, Tacos=2)
    ben.answer(Pizza=5, Sushi=4, Tacos=2)
    cleo.answer(Pizza=1, Sushi=3, Tacos=4)

    assert list(zip(ana.board, ana.read(".why"), strict=True)) == [
        ("Sushi", "1 of 3 likes it, and nobody is against it."),
        ("Tacos", "1 of 3 likes it, though 2 would rather not."),
        ("Pizza", "2 of 3 like it, but 1 said “No way”."),
    ]


def test_nobody_is_waited_for_who_has_finished_without_an_answer():
    ana, ben, cleo = gather(options=["Pizza"])
    ana.play(5), ben.play(5), cleo.finish()

    assert ana.read(".meter") == ["Not everyone gave an answer."]


def test_nothing_claims_agreement_while_someone_has_not_answered():
    ana, ben, _ = gather(options=["Pizza"])
    ana.play(5), ben.play(5)

    assert ana.read(".why") == ["2 of 3 love it so far."]
    assert ana.read(".meter") == ["Not everyone has answered yet."]
    assert ana.read(".spread li", ana.on("Pizza"))[2].startswith("Cleo Guess:")


def test_the_sentence_is_true_of_every_mix_of_answers():
    friends = gather(options=["Pizza"])
    path = friends[0].finish().on("Pizza") + "answer/"
    for steps in itertools.combinations_with_replacement(["", 1, 2, 3, 4, 5], 3):
        for friend, step in zip(friends, steps, strict=True):
            friend.do(path, step=step)
        given = [step for step in steps if step]
        [why] = friends[0].read(".why")

        assert ("No way" in why) == (1 in given), steps
        assert why.startswith("All 3") == (sum(step >= 4 for step in given) == 3), steps
        assert "nobody is against" not in why or (len(given) == 3 and min(given) >= 3), steps
        assert "love" not in why or 5 in given, steps


def test_a_tie_is_called_a_tie_with_its_tie_break_on_every_phone_and_in_the_summary():
    ana, ben = gather(options=["Pizza", "Sushi"], names=("Ana", "Ben"))
    ana.answer(Pizza=5, Sushi=4)
    ben.answer(Pizza=3, Sushi=4)
    tie = (
        "It’s a tie between Sushi and Pizza. "
        "The tie-break is what suits the least keen of you better."
    )

    assert ana.read(".caveat") == ben.read(".caveat") == [tie]
    ana.press("Settle on Sushi")
    assert tie in ben.read("#summary")[0]


def test_when_every_own_option_is_refused_the_board_says_so_and_asks_for_fresh_ones():
    ana, *_ = gather(options=MEALS)
    ana.play(1)

    assert ana.read(".caveat")[0].startswith("Everything that was answered got a “No way”")
    assert len(ana.board) == 3


def test_when_every_card_is_refused_the_board_offers_fresh_films():
    ana, *_ = gather("films")
    refused = ana.play(1)

    assert ana.read(".caveat") == ["Everything so far got a “No way”, so here is something fresh."]
    assert not set(ana.board) & set(refused)


def test_a_tap_shows_each_answer_and_why_it_beats_the_runner_up():
    ana, ben = gather(options=["Pizza", "Sushi"], names=("Ana", "Ben"))
    ana.answer(Pizza=5, Sushi=3)
    ben.answer(Pizza=4, Sushi=4)

    assert ana.read(".spread li, .versus", ana.on("Pizza")) == [
        "Ana Love it",
        "Ben Like it",
        "Pizza beats Sushi on your answers: 1 of you put it higher, and nobody lower.",
    ]


def test_why_not_answers_for_any_film_that_is_searched_for():
    ana, ben = gather("films", names=("Ana", "Ben"))
    ana.answer(Up=5, Alien=1).finish()
    ben.answer(Up=5)

    assert ana.read(".versus", ana.on("Alien")) == [
        "Up is ahead because someone said “No way” to Alien."
    ]
    assert "our guesses" in ana.read(".versus", ana.on("Psycho"))[0]


def test_an_untrained_meter_is_cautious():
    ana, ben = gather("films", names=("Ana", "Ben"))
    ana.play(5), ben.play(5)

    assert ana.read(".meter, .enough") == [
        "A good pick, with close rivals.",
        "More cards probably wouldn’t change much.",
    ]


def test_a_crowd_gets_totals_and_its_host_is_offered_the_plain_average():
    host, guest, *others = gather(options=MEALS, names=[f"Guest {n}" for n in range(13)])
    guest.answer(Pizza=1, Sushi=3)
    for friend in (host, *others):
        friend.answer(Pizza=5, Sushi=3)

    assert "Guest 5" not in host.finish().page().text + host.page(host.on("Pizza")).text
    assert host.board[0] == "Sushi"
    assert "Go by the average" not in guest.read("button")
    host.press("Go by the average")
    assert host.board[0] == "Pizza"


def test_every_rule_can_be_chosen_is_announced_and_crowns_the_winner_that_it_promised():
    ana, ben, cleo = gather(options=MEALS)
    ana.answer(Pizza=5, Sushi=4, Tacos=2)
    ben.answer(Pizza=5, Sushi=3, Tacos=4)
    cleo.answer(Pizza=1, Sushi=3, Tacos=5)
    her_day = ana.page("counting/").select("[name=respected] option")[2]["value"]
    winners = {}
    for rule in sorted(RULES, reverse=True):
        ana.do("counting/choose/", rule=rule, respected=her_day)
        way = ben.page("counting/").select_one("[checked]").find_parent("li")
        winners[rule] = ben.board[0]

        assert text_of(way.select_one(".tag")).startswith(f"{winners[rule]} wins")
    assert len(ben.events) == len(RULES) == 13
    assert "Ana changed how we count: it’s Cleo’s day." in ben.events
    assert [winners[r] for r in ("copeland", "least-misery", "most-respected")] == list(MEALS)


def test_a_tap_costs_as_many_queries_with_twelve_members_as_with_two():
    counts = []
    for size in (2, 12):
        host, *guests = gather("films", names=[f"Guest {n}" for n in range(size)])
        for guest in guests:
            guest.answer(Up=4)
            guest.say("Hello")
        path = host.answer(Heat=4).on("Up") + "reply/"
        with CaptureQueriesContext(connection) as queries:
            assert soup(host.do(path, step=4).content).select(".card")
            host.page()
        counts.append(len(queries))

    assert abs(counts[0] - counts[1]) <= 2, "only whether a card has a row yet may differ"


def test_each_of_the_shortlist_says_what_sets_it_apart_and_it_is_so():
    ana, ben = gather("films", names=("Ana", "Ben"))
    for friend in (ana, ben):
        friend.answer(Heat=5, Alien=5, Toy_Story=5).finish()

    assert dict(zip(ana.board, ana.read(".apart"), strict=True)) == {
        "Heat": "Unlike the others: Crime.",
        "Alien": "Scarier than the others.",
        "Toy Story": "Less violent than the others.",
    }


def test_a_place_is_set_apart_by_what_it_offers_before_its_country():
    ana, ben = gather("destinations", names=("Ana", "Ben"))
    for friend in (ana, ben):
        friend.answer(Prague=5, Lisbon=5, Chamonix=5).finish()

    apart = " ".join(ana.read(".apart"))
    assert "skiing" in apart
    assert not any(country in apart for country in ("Portugal", "France"))


@pytest.mark.parametrize(("sealed", "apart"), [(False, ["First choice for Ben."]), (True, [])])
def test_own_options_are_told_apart_by_their_fans_unless_answers_are_secret(sealed, apart):
    ana, ben, cleo = gather(options=["Pizza", "Sushi"], sealed=sealed)
    ana.play(4), cleo.play(4), ben.play(lambda card: 5 if "Sushi" in card else 4)

    assert (len(ana.board), ana.read(".apart")) == (2, apart)
