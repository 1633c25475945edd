import resource

import pytest

from groups import size_limits, storage
from groups.models import KeptFilm
from recommender.models import Catalogue
from tests.groups.cast import MEALS, Friend, gather, soup
from tests.groups.flats import FLATS, fields_of
from tests.groups.views.test_imports import confirm, upload

FILMS = "Title,Year\n" + "".join(f"Unheard of {n},1999\n" for n in range(20))


def test_one_address_stores_only_so_much_whatever_its_cookies_and_gets_it_back(db, monkeypatch):
    monkeypatch.setattr(size_limits, "UPLOADED_BYTES", 12_000)
    friends = [Friend("Ana") for _ in range(3)]
    preview = upload(friends[0], FILMS)

    statuses = [confirm(friend, preview).status_code for friend in friends]
    table = fields_of(soup(friends[2].post("/table/", {"cells": FLATS}).content))
    refusal = friends[2].post("/table/", table | {"name": "Ana", "confirm": ""})

    assert (statuses, KeptFilm.objects.count()) == ([302, 302, 422], 40)
    assert "has stored as many films and tables" in refusal.text
    assert not Catalogue.objects.filter(listed=False).exists()
    friends[0].post("/data/", {"sure": "on"})
    assert confirm(friends[2], preview).status_code == 302


def test_the_last_of_the_disk_is_kept_for_groups_that_exist(db, monkeypatch):
    ana, *_ = gather(options=MEALS)
    monkeypatch.setattr(storage, "RESERVE_BYTES", storage.free_bytes() * 2)

    refused = [Friend("Eve").post(path, {"name": "Eve"}) for path in ("/", "/taste/import/")]

    assert [response.status_code for response in refused] == [507, 507]
    assert ana.answer_card(4)


def test_health_fails_with_no_room_left_even_before_a_write_does(client, db, monkeypatch):
    monkeypatch.setattr(storage, "LEAST_BYTES", storage.free_bytes() * 2)

    assert (client.get("/healthz").status_code, client.get("/healthz").text) == (503, "disk full\n")


@pytest.mark.sqlite_only
@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="Needs Linux.")
def test_a_full_disk_says_so_fails_the_health_check_and_still_shows_rooms(start_server, tmp_path):
    server = start_server(tmp_path)
    ana, *_ = gather("films", server=server)
    path, pid = ana.page().select_one(".deck")["action"], server.process.pid
    usual = resource.prlimit(pid, resource.RLIMIT_FSIZE)

    resource.prlimit(pid, resource.RLIMIT_FSIZE, (20_000, usual[1]))
    refusal = ana.attempt(path, step=4)

    assert (refusal.status_code, refusal.text[:25]) == (507, "The server’s disk is full")
    assert ana.get("/healthz").status_code == 503
    assert ana.card
    resource.prlimit(pid, resource.RLIMIT_FSIZE, usual)
    assert ana.answer_card(4)
    assert ana.get("/healthz").status_code == 200
