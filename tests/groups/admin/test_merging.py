import numpy as np
import pytest

from groups.models import Answer, Decision, Member, Message, Option, Ranking, Rating, Round
from recommender.learning.ratings import ItemRatings, pack, unpack
from recommender.models import Item, RatingSet
from recommender.negotiation.critiques.aims import Aim
from tests.groups.cast import Friend, gather, soup, texts
from tests.recommender.games import add, make_games

pytestmark = pytest.mark.django_db


@pytest.fixture
def twins():
    games = make_games()
    add(games, "Go")
    return (
        add(games, "Catan", {"year": 1995}, renown=4),
        add(games, "Settlers", {"year": 1996, "weight": "light"}, renown=8, movielens_id=7),
    )


def merge(admin_client, items, **form):
    form |= {"action": "merge", "_selected_action": [item.pk for item in items]}
    return soup(admin_client.post("/admin/recommender/item/", form, follow=True).content)


def test_the_operator_is_asked_which_stays_and_it_gains_what_it_lacked(admin_client, twins):
    catan, _settlers = twins
    assert texts(merge(admin_client, twins), ".lines b") == ["Settlers (1996)", "Catan (1995)"]
    assert catan.catalogue.items.count() == 3

    merge(admin_client, twins, keeper=catan.pk)

    fields = ("aliases", "values", "renown", "movielens_id")
    assert list(Item.objects.filter(search_key__endswith="settlers").values_list(*fields)) == [
        (["Settlers"], {"year": 1995, "weight": "light"}, 8, 7)
    ]


def test_items_of_different_catalogues_are_not_merged(admin_client, twins):
    page = merge(admin_client, [twins[0], Item.objects.get(title="Alien")], keeper=twins[0].pk)
    assert texts(page, ".messagelist") == ["Select 2 to 10 items of one catalogue."]


@pytest.mark.parametrize("sealed", [False, True])
def test_answers_move_and_of_two_the_later_stands(admin_client, twins, sealed):
    ana, ben, cleo, dan = gather("games", names=["Ana", "Ben", "Cleo", "Dan"], sealed=sealed)
    ana.answer(Catan=2, Settlers=5), ben.answer(Settlers=2, Catan=4), cleo.answer(Settlers=3)
    dan.answer(Catan=4, Settlers="")
    ana.do(f"{ana.on('Settlers')}share/", nonce="a")

    merge(admin_client, twins, keeper=twins[0].pk)

    assert set(Answer.objects.values_list("member__name", "option__item__title", "step")) == {
        ("Ana", "Catan", 5),
        ("Ben", "Catan", 4),
        ("Cleo", "Catan", 3),
        ("Dan", "Catan", 4),
    }
    assert Message.objects.get(nonce="a").option.item == twins[0]
    assert len(Round.objects.get().deck) == (2 if sealed else 0)
    assert ana.play(2) == ["Go"]
    ben.finish(), cleo.finish(), ana.do("end-round/")
    assert ana.board == ["Catan", "Go"]


def test_an_outcome_and_everyones_ratings_survive(admin_client, twins):
    catan, settlers = twins
    ana = Friend("Ana").open_room("games").answer(Catan=2, Settlers=5, Go=2).finish()
    ana.press("Settle on")
    ana.do(f"/taste/{catan.pk}/", step=1), ana.do(f"/taste/{settlers.pk}/", step=4)
    Friend("Ben").do(f"/taste/{settlers.pk}/", step=2)
    rows = np.array([[0, catan.pk, 5], [0, settlers.pk, 1], [1, settlers.pk, 3]])
    imported = RatingSet.objects.create(
        catalogue=catan.catalogue, rating_count=3, person_count=2, data=pack(ItemRatings(*rows.T))
    )

    merge(admin_client, twins, keeper=catan.pk)

    assert ana.outcome == "Catan"
    assert sorted(Rating.objects.values_list("item", "step")) == [(catan.pk, 2), (catan.pk, 4)]
    imported.refresh_from_db()
    assert np.transpose(unpack(imported.data)).tolist() == [[0, catan.pk, 5], [1, catan.pk, 3]]


def test_an_item_in_use_cannot_be_deleted_and_its_users_are_not_listed(admin_client, twins):
    Friend("Ana").do(f"/taste/{twins[0].pk}/", step=5)

    page = admin_client.post(f"/admin/recommender/item/{twins[0].pk}/delete/", {"post": "yes"})

    assert texts(soup(page.content), "#deleted-objects li") == [
        "Decisions or ratings still use this. Retire or merge items instead."
    ]


def test_what_names_an_item_inside_json_follows_it(admin_client, twins):
    catan, settlers = twins
    ana = Friend("Ana").open_room("games").answer(Settlers=5)
    kept, gone, go = (ana.ref(title) for title in ("Catan", "Settlers", "Go"))
    member, option = Member.objects.get(), Option.objects.get()
    Ranking.objects.create(round=Round.objects.get(), member=member, refs=[gone, go, kept])
    option.critiques.create(
        decision=option.decision,
        member=member,
        person=member.person,
        aim=Aim(item_id=settlers.pk).to_json(),
    )
    Decision.objects.update(setup={"before": [[gone, go], [kept, gone]]})

    merge(admin_client, twins, keeper=catan.pk)

    assert Ranking.objects.get().refs == [kept, go]
    assert Aim.from_json(option.critiques.get().aim) == Aim(item_id=catan.pk)
    assert Decision.objects.get().setup == {"before": [[kept, go]]}
