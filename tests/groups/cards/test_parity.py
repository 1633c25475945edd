"""A simulation is worth publishing only if it plays as a room does."""

import numpy as np
import pytest

from groups.models import Decision
from groups.room.live_room import tally_of
from recommender.engine.taste.evidence import Evidence
from recommender.evaluation.groups.simulated_room import Background, Manner, play
from tests.groups.caches import forget_boards
from tests.groups.cast import gather, soup
from tests.sampling import seeds

pytestmark = pytest.mark.django_db


class Player:
    def __init__(self, friend, truth, lineup):
        self.friend, self.truth, self.lineup, self.asked = friend, truth, lineup, []
        self.look()

    def look(self, page=None):
        self.card = (page or self.friend.page()).select_one(".deck .card")

    def answer(self):
        if self.card is None:
            return False
        ref = self.card["data-ref"]
        self.asked.append(position := self.lineup.position_of(ref))
        response = self.friend.do(f"options/{ref}/reply/", step=int(self.truth[position]))
        self.look(soup(response.content))
        return True

    def catch_up(self):
        if self.friend.page().select("[formaction$='/more/'].primary"):
            self.friend.press("Catch up", count=1)
            self.look()
        return self.answer()


def play_in_a_room(players):
    host = players[0].friend
    while sum(player.answer() for player in players):
        pass
    while not host.outcome:
        while sum(player.catch_up() for player in players):
            pass
        host.settle()
        for player in players:
            if Decision.objects.get().last_call_id:
                player.look()
                player.answer()


@pytest.mark.parametrize("seed", seeds(6))
def test_the_same_answers_get_the_same_cards_and_pick_in_a_room_and_a_simulation(seed):
    friends = gather("films", names=("Ana", "Ben", "Cleo", "Dev")[: 2 + seed % 3])
    Decision.objects.update(key=f"{seed:016x}")
    decision = Decision.objects.get()
    for friend in friends:
        friend.room = decision.get_absolute_url()
    forget_boards()
    lineup, rng = tally_of(decision).lineup, np.random.default_rng(seed)
    truth = rng.choice([1, 2, 3, 4, 5], (len(friends), lineup.size), p=[0.2, 0.2, 0.2, 0.2, 0.2])
    players = [Player(friend, row, lineup) for friend, row in zip(friends, truth, strict=True)]

    play_in_a_room(players)
    background = Background([Evidence()] * len(friends), lineup.on_offer())
    simulated = play(lineup.model, truth.astype(float), Manner(), decision.seed, background)

    assert [player.asked for player in players] == simulated.asked
    assert friends[0].outcome == lineup.candidate(simulated.outcome.pick).title
