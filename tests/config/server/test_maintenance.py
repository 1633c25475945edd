import time

from tests.groups.cast import Friend
from tests.tmdb import TOKEN, serving_tmdb


def test_with_a_token_the_server_asks_tmdb_and_lets_pages_show_only_its_logo(
    start_server, settings
):
    with serving_tmdb(settings) as tmdb:
        server = start_server(TMDB_TOKEN=TOKEN, TMDB_API_URL=tmdb.url)
        deadline = time.monotonic() + 60
        while not tmdb.requests:
            assert time.monotonic() < deadline
            time.sleep(0.1)
        policy = Friend("Ana", server).get("/").headers["content-security-policy"]
        assert server.stop() == 0
    images = "img-src 'self' data: https://www.themoviedb.org"
    assert images in policy.split("; ")
