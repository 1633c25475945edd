"""What release 0.2.0 added goes on from where it stood."""

import pytest

from tests.inbox import Device, eventually
from tests.media_servers import Film
from tests.releases import FOLDER, regular
from tests.releases.views import enter

pytestmark = [pytest.mark.slow, pytest.mark.sqlite_only]


@pytest.fixture
def server(upgrade):
    return upgrade(FOLDER / "0.2.0.sql")


def test_a_trip_keeps_its_fare_and_its_private_home(server):
    uma, vic = (enter(regular(name, server), "Booked trip?") for name in ("Uma", "Vic"))

    assert uma.outcome == "Lisbon"
    assert "with your £120 fare" in vic.read(".cost")[0]
    assert "Leeds" in vic.page(vic.on("Lisbon")).text
    assert "Leeds" not in uma.page(vic.on("Lisbon")).text + uma.page().text


def test_a_sealed_round_stays_sealed_and_counts_the_answers_that_it_had(server):
    uma, vic, wen, yan = (
        enter(regular(name, server), "Secret gift?") for name in ("Uma", "Vic", "Wen", "Yan")
    )
    assert uma.board == []

    for friend in (vic, wen, yan):
        friend.play(4)
    uma.do("end-round/")

    assert vic.board[0] == "Globe"


def test_a_guest_is_still_on_the_same_phone_with_their_answers(server):
    wen = enter(regular("Wen", server), "Secret gift?")
    uma = enter(regular("Uma", server), "Which film?").finish()

    assert any("Kit" in row and "Love it" in row for row in uma.read(".spread li", uma.on("Up")))
    wen.press("Pass the phone")
    assert wen.read("h1", "guest/") == ["Kit’s turn"]


def test_a_seat_on_trust_that_a_member_agreed_to_goes_back_and_its_holder_has_stepped_in(server):
    pia, holder = (enter(regular(name, server), "A game?") for name in ("Pia", "New Pia"))

    assert pia.read(".mine p") == ["Back next week"]
    assert "For hosts" in pia.read("h2", pia.group)
    assert holder.read(".members li:has(.tag) b", pia.group) == [
        "Pia Host",
        "Pia 2 Standing in You",
    ]
    assert holder.refusal(f"{pia.group}rename/", title="Mine").startswith("Only a host")
    holder.start(options=["Cards"], question="Another?")


def test_a_library_syncs_with_the_token_that_it_had(jellyfin, upgrade):
    jellyfin.films.append(Film("18", "Yarrow Fair", 2025))

    vic = enter(regular("Vic", upgrade(FOLDER / "0.2.0.sql")), "Which film?")

    eventually(lambda: "Yarrow Fair" in " ".join(vic.read("#results a", "search/?q=yarrow")))
    assert "Unlink" in vic.page(f"{vic.group}account/").text


def test_messages_that_were_waiting_arrive(server, inbox):
    nudge = "Uma is waiting for answers to “Secret gift?”"

    eventually(lambda: len(inbox.requests) >= 2)

    assert Device(inbox, "Vic").texts[0] == f"{nudge} Your answers are still missing."
    assert inbox.posts()[0].startswith(f"{nudge} Still to answer: Vic, Wen, Yan and Kit.")
