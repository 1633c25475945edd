from contextlib import closing
from http.client import HTTPConnection

from config.http.body_limit import MAX_ADMIN_BYTES, MAX_BYTES
from recommender.importers.history import reading
from recommender.importers.movielens.download import MAX_ARCHIVE_BYTES
from recommender.tables import reader
from tests.groups.cast import Friend
from tests.groups.operator import sign_in
from tests.servers import LOOPBACK

TOO_LARGE = (413, "That is larger than the limit of 25 MB.")


def reply_to_headers_alone(friend, size):
    cookies = "; ".join(f"{name}={value}" for name, value in friend.client.cookies.items())
    with closing(HTTPConnection(LOOPBACK, friend.server.port, timeout=15)) as connection:
        connection.request("POST", "/", headers={"Content-Length": size, "Cookie": cookies})
        reply = connection.getresponse()
        return reply.status, reply.read().decode()


def test_an_oversized_request_is_refused_before_it_is_read_and_admins_may_send_more(start_server):
    server = start_server()
    ana, operator = Friend("Ana", server).open_room("films"), sign_in(server)

    assert reply_to_headers_alone(ana, MAX_BYTES + 1) == TOO_LARGE
    assert reply_to_headers_alone(operator, MAX_ADMIN_BYTES + 1)[0] == 413
    chunked = ana.client.post("/", content=(bytes(10**6) for _ in range(26)))
    assert (chunked.status_code, chunked.text) == TOO_LARGE

    headers = {"X-CSRFToken": operator.client.cookies["middleground_csrf"]}
    upload = operator.client.post("/", files={"file": bytes(MAX_BYTES + 1)}, headers=headers)
    assert upload.status_code == 200


def test_the_largest_files_that_forms_take_fit():
    assert reading.MAX_BYTES < MAX_BYTES
    assert max(reader.MAX_BYTES, MAX_ARCHIVE_BYTES) < MAX_ADMIN_BYTES
