from tests.groups.cast import MEALS, Friend
from tests.groups.live.screens import Screen


def test_a_proxy_may_strip_the_sub_path(start_server):
    def strip(request):
        request.url = request.url.copy_with(path=request.url.path.removeprefix("/decide"))

    server = start_server(MIDDLEGROUND_URL="http://example.org/decide")
    ana = Friend("Ana", server)
    ana.client.event_hooks["request"] = [strip]
    ana.get("/decide/")
    form = {"name": "Ana", "question": "Dinner?", "options": "\n".join(MEALS)}
    ana.room = room = ana.post("/decide/", form).headers["location"].split("?")[0]

    assert room.startswith("/decide/d/")
    assert ana.page().select_one("#act")["action"] == room
    ana.room = room.removeprefix("/decide")
    with Screen(ana) as screen:
        screen.wait_for(".here bdi", ["Ana"])
