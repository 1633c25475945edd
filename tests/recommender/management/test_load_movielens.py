import hashlib
import io
import struct
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest
from django.core.management import CommandError, call_command

from recommender.learning.ratings import unpack
from recommender.models import Catalogue, Item, RatingSet, TrainedModel
from tests.recommender.movielens import FILES, archive

pytestmark = pytest.mark.django_db


def claiming_a_huge_size(content):
    size_of_last_member = content.rindex(b"PK\x01\x02") + 24
    return (
        content[:size_of_last_member]
        + struct.pack("<I", 2 * 10**9)
        + content[size_of_last_member + 4 :]
    )


def run(*args):
    out = io.StringIO()
    call_command("load_movielens", *args, stdout=out)
    return out.getvalue().splitlines()


@pytest.fixture
def load(tmp_path):
    def load(content):
        (tmp_path / "ml.zip").write_bytes(content)
        return run(str(tmp_path / "ml.zip"))

    return load


def everything():
    return [list(model.objects.values()) for model in (Catalogue, Item, RatingSet, TrainedModel)]


def test_merges_with_the_starter_and_trains(load):
    before = Item.objects.values().get(title="The Matrix")
    terms, merged, trained = load(archive())
    assert "Commercial use needs their permission" in terms
    assert merged == "Films added: 2. Already in the catalogue: 1."
    assert trained.startswith("Films: learned from 17 ratings by 16 people.")
    ids = {"movielens_id": 10, "imdb_id": "tt0133093", "tmdb_id": 603}
    assert Item.objects.values().get(title="The Matrix") == before | ids
    owl = Item.objects.get(movielens_id=20)
    assert (owl.title, owl.aliases, owl.renown) == ("The Quiet Owl", ["La Chouette"], 5.5)
    assert owl.values == {"year": 1951, "genres": ["Family", "Noir"]}


@pytest.mark.parametrize(
    "ratings",
    [
        FILES["ratings"],
        FILES["ratings"].replace("\n", "\r\n,,,\r\n"),
        FILES["ratings"].replace(",", ";").replace(".", ","),
    ],
    ids=["published", "empty rows", "resaved"],
)
def test_stars_span_the_five_steps(load, ratings):
    load(archive(ratings=ratings))
    _people, item_ids, steps = unpack(RatingSet.objects.get().data)
    rated = {(Item.objects.get(pk=i).title, s) for i, s in zip(item_ids, steps, strict=True)}
    assert rated == {("The Matrix", 5), ("The Quiet Owl", 1)}


def test_a_namesake_without_a_year_is_not_offered_beside_ours(load):
    load(archive())
    offered = {str(item): item.offered for item in Item.objects.filter(title="Casablanca")}
    assert offered == {"Casablanca (1942)": True, "Casablanca": False}


def test_repeating_or_updating_adds_nothing_twice_and_keeps_edits(load):
    load(archive())
    Item.objects.filter(movielens_id=20).update(title="Owl", offered=False, values={})
    items = list(Item.objects.values())
    assert load(archive())[1] == "This archive is already loaded."
    load(archive(ratings=FILES["ratings"] + "1,20,3.0,1\n"))
    assert list(Item.objects.values()) == items
    assert RatingSet.objects.get().rating_count == 18


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"<html>", "not a zip file"),
        (archive()[:-40], "not a zip file"),
        (archive().replace(b"0,20,0.5", b"0,20,1.5"), "Bad CRC"),
        (claiming_a_huge_size(archive()), "ratings.csv unpacks to more than the limit of 1500 MB"),
        (archive(ratings=None), "must hold one ratings.csv"),
        (archive(ratings="userId,movieId,rating\n"), "holds no ratings"),
        (archive(ratings="movieId,userId,rating\n10,,4\n"), "Row 2, column “userId”: it is blank"),
        (archive(ratings=FILES["ratings"] + "1,20\n2,20,4,1\n"), "ratings.csv: Row 19 is not"),
        (archive(ratings=FILES["ratings"] + "1,20,9,1\n"), "a rating of 9"),
        (archive(ratings=FILES["ratings"] + "1,20,nan,1\n"), "a rating of nan"),
        (archive(ratings=FILES["ratings"] + "1,77,4,1\n"), "film 77, which is not in movies"),
        (
            archive(movies=FILES["movies"] + "10,Again,Drama\n"),
            "movies.csv: Row 5, column “movieId”",
        ),
        (archive(movies=FILES["movies"] + "40,,Drama\n"), "movies.csv: Row 5, column “title”"),
        (archive(links=FILES["links"] + "30,-1,\n"), "links.csv: Row 4, column “imdbId”"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_broken_archive_changes_nothing(load, content, cause):
    before = everything()
    with pytest.raises(CommandError, match=cause):
        load(content)
    assert everything() == before


@pytest.fixture
def mirror(tmp_path, monkeypatch):
    """Serve the temporary folder on loopback, and give the arguments that download from it."""
    monkeypatch.setenv("no_proxy", "*")
    (tmp_path / "ml-tiny.zip").write_bytes(archive())
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield "ml-tiny", f"--mirror=http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.mark.parametrize("form", ["MD5 (ml-tiny.zip) = {}\n", "{}  ml-tiny.zip\n"])
def test_downloads_a_named_set_and_checks_its_sum(mirror, tmp_path, form):
    checksum = hashlib.md5((tmp_path / "ml-tiny.zip").read_bytes()).hexdigest()
    (tmp_path / "ml-tiny.zip.md5").write_text(form.format(checksum))
    assert run(*mirror)[1] == "Films added: 2. Already in the catalogue: 1."


@pytest.mark.parametrize(
    ("published", "cause"),
    [
        ("0" * 32, "does not match its published checksum"),
        ("<html>", "holds no checksum"),
        pytest.param("0" * 200_000, "is over the limit", id="huge"),
        (None, "answered 404"),
    ],
)
def test_an_unverified_download_changes_nothing(mirror, tmp_path, published, cause):
    if published:
        (tmp_path / "ml-tiny.zip.md5").write_text(published)
    before = everything()
    with pytest.raises(CommandError, match=cause):
        run(*mirror)
    assert everything() == before
