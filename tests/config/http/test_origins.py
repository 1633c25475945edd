import pytest
from asgiref.sync import async_to_sync
from asgiref.testing import ApplicationCommunicator

from config.http.origins import SameOriginOnly


async def accept(scope, receive, send):
    await send({"type": "websocket.accept"})


@async_to_sync
async def reply_to(**headers):
    pairs = [(name.encode(), value.encode()) for name, value in headers.items()]
    socket = ApplicationCommunicator(
        SameOriginOnly(accept), {"type": "websocket", "headers": pairs}
    )
    await socket.send_input({"type": "websocket.connect"})
    return (await socket.receive_output())["type"]


@pytest.mark.parametrize("host", ["127.0.0.1:8000", "localhost", "sofa.local:8000"])
def test_our_own_pages_may_open_a_socket(host):
    assert reply_to(origin=f"http://{host}", host=host) == "websocket.accept"


@pytest.mark.parametrize(
    "origin", ["http://other.example", "http://sofa.local:9000", "http://tv.local:8000", "null", ""]
)
def test_pages_from_another_host_or_port_may_not(origin):
    assert reply_to(origin=origin, host="sofa.local:8000") == "websocket.close"


def test_an_outside_name_that_points_at_this_machine_may_not():
    assert reply_to(origin="http://other.example", host="other.example") == "websocket.close"


def test_the_public_address_may_even_if_a_proxy_rewrites_the_host(settings):
    settings.CSRF_TRUSTED_ORIGINS = ["https://decide.example"]
    assert reply_to(origin="https://decide.example", host="127.0.0.1:8000") == "websocket.accept"
