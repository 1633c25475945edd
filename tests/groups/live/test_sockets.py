from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest
from websockets.exceptions import ConnectionClosed

from groups.live.consumer import NO_SEAT
from groups.live.hub import HEARTBEAT_SECONDS
from tests.groups.cast import MEALS, Friend, gather, soup, text_of
from tests.groups.live.screens import Screen

# Sooner than a heartbeat could heal it, so it must have been pushed.
AT_ONCE = HEARTBEAT_SECONDS - 1


def test_what_was_pushed_equals_a_fresh_page(server):
    ana, ben, cleo = gather("films", server=server)
    with Screen(ana) as screen, Screen(ana) as second_tab:
        ana.play(4), ben.play(lambda card: 5 if "Drama" in card else 2)
        cleo.do("add/", options="Our holiday video")
        cleo.say("Hello")
        for tab in (screen, second_tab):
            tab.wait_for(".bubble p", ["Hello"])
        page = ana.page()

        assert screen.regions == second_tab.regions
        for region in page.select("[data-region]"):
            pushed = soup(f"<div>{screen.regions[region['data-region']]}</div>")
            assert region.decode_contents() == pushed.div.decode_contents()
        assert screen.read(".person.here bdi") == ["Ana"]
        versions = [message["version"] for message in screen.messages]
        assert versions == sorted(versions)


def test_presence_and_typing_reach_the_others(server):
    ana, ben, _ = gather(options=MEALS, server=server)
    with Screen(ana) as screen:
        with Screen(ben) as his:
            screen.wait_for(".here bdi", ["Ana", "Ben"])
            his.socket.send("typing")
            screen.wait_until(lambda: screen.messages[-1].get("typing") == ["Ben"])
        screen.wait_for(".here bdi", ["Ana"])


def test_outsiders_are_refused_and_removal_closes_an_open_socket(server):
    ana, ben, _ = gather(options=MEALS, server=server)
    eve = Friend("Eve", server).open_room("films")
    eve.room = ana.room
    with Screen(eve) as outsider, Screen(ben) as member:
        member.receive()
        ana.press("Remove", ana.group)
        ana.say("After Ben")

        for screen in (outsider, member):
            with pytest.raises(ConnectionClosed) as closed:
                screen.wait_until(lambda: False)
            assert closed.value.rcvd.code == NO_SEAT
        assert (outsider.messages, member.read(".bubble")) == ([], [])


def test_sealed_frames_say_who_has_finished_and_nothing_before_that(server):
    ana, ben, _ = gather(options=MEALS, sealed=True, server=server)
    ana.play(3)
    with Screen(ana) as screen:
        screen.wait_for(".here bdi", ["Ana"])
        seen, version = len(screen.messages), screen.messages[-1]["version"]

        ben.answer_card(1), ben.answer_card(5), ben.say("Nearly")
        screen.wait_for(".bubble p", ["Nearly"])

        since = screen.messages[seen:]
        assert {name for message in since for name in message.get("regions", ())} == {"chat"}
        assert {message["version"] for message in since} == {version}


@pytest.mark.slow
def test_a_connected_room_wakes_for_its_deadline(server):
    ana, *_ = gather(options=["Pizza"], server=server)
    ana.play(5)
    with Screen(ana) as screen:
        soon = datetime.now(UTC) + timedelta(seconds=4)
        ana.do("deadline/", deadline=soon.strftime("%Y-%m-%dT%H:%M:%S"))

        screen.wait_for(".outcome h2", ["Pizza"])


def test_two_hosts_settling_at_once_make_one_outcome(server):
    ana, ben = gather(options=MEALS, names=("Ana", "Ben"), server=server)
    ana.press("Make a host", ana.group)
    ana.play(4), ben.play(4)
    paths = [entry["href"] + "settle/" for entry in ana.page().select(".entry")]

    with ThreadPoolExecutor() as threads:
        list(threads.map(lambda host, path: host.attempt(path, overrule=""), (ana, ben), paths))

    assert len([event for event in ana.events if "settled on" in event]) == 1
    assert ana.outcome == ben.outcome


def test_members_on_two_server_processes_see_each_other_live(two_servers):
    first, second = two_servers
    ana = Friend("Ana", first).open_room(options=["Pizza"])
    ben = Friend("Ben", second).join(ana)
    ana.play(5)
    with Screen(ana) as hers, Screen(ben) as his:
        hers.wait_for(".here bdi", ["Ana", "Ben"])
        his.wait_for(".here bdi", ["Ana", "Ben"])

        ben.play(5)
        hers.wait_for(".why", ["You both love it."], AT_ONCE)
        ana.say("Hello")
        his.wait_for(".bubble p", ["Hello"], AT_ONCE)
        # Typing is never stored, so only Redis can have carried it.
        his.socket.send("typing")
        hers.wait_until(lambda: hers.messages[-1].get("typing") == ["Ben"])


def test_taps_succeed_and_screens_follow_while_redis_is_down(two_servers, redis):
    first, second = two_servers
    ana = Friend("Ana", first).open_room(options=["Pizza"])
    ben = Friend("Ben", second).join(ana)
    with Screen(ana) as screen:
        screen.wait_for(".here bdi", ["Ana"])
        redis.kill()

        ben.say("Still here")

        screen.wait_for(".bubble p", ["Still here"])
        assert text_of(ben.page().select_one(".bubble p")) == "Still here"


@pytest.mark.sqlite_only
def test_two_installs_on_one_redis_do_not_hear_each_other(redis, start_server, tmp_path):
    servers = [start_server(tmp_path / name, REDIS_URL=redis.url) for name in ("ours", "theirs")]
    ana, ben = gather(options=MEALS, names=("Ana", "Ben"), server=servers[0])
    _, eve = gather(options=MEALS, names=("Dan", "Eve"), server=servers[1])
    with Screen(ana) as screen, Screen(ben) as his, Screen(eve) as hers:
        for each in (screen, his, hers):
            each.receive()

        hers.socket.send("typing")
        eve.say("Past the typing notice"), hers.wait_for(".bubble p", ["Past the typing notice"])
        his.socket.send("typing")

        screen.wait_until(lambda: "Ben" in screen.messages[-1].get("typing", []))
        assert "Eve" not in str(screen.messages)
