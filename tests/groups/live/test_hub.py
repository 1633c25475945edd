from tests.groups.cast import Friend
from tests.groups.live.screens import Screen

BREAK_ONE_AND_PASS_BOTH_DEADLINES = """
Decision.objects.filter(question="Broken").update(rule="no-such-rule", version=F("version") + 1)
Decision.objects.update(deadline="2020-01-01T00:00Z")
"""


def test_a_deadline_that_fails_in_one_room_holds_up_no_other(start_server):
    server = start_server()
    ana = Friend("Ana", server).open_room(options=["Pizza"], question="Broken")
    ben = Friend("Ben", server).open_room(options=["Sushi"])
    ana.play(5), ben.play(5)
    with Screen(ana) as hers, Screen(ben) as his:
        hers.receive(), his.receive()
        script = "from django.db.models import F" + BREAK_ONE_AND_PASS_BOTH_DEADLINES
        server.manage("shell", "-c", script)

        his.wait_for(".outcome h2", ["Sushi"])
    server.stop()
    assert "Could not settle decision 1" in server.log
    server.log_path.write_text("")


def test_a_server_that_stops_leaves_nobody_here(start_server):
    server = start_server()
    ana = Friend("Ana", server).open_room(options=["Pizza"])
    with Screen(ana) as screen:
        screen.wait_for(".here bdi", ["Ana"])
        server.restart()

    assert (ana.read(".person bdi"), ana.read(".here bdi")) == (["Ana"], [])
