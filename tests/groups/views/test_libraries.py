import logging
from io import BytesIO

import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
from PIL import Image

from groups.actions import libraries
from groups.models import LinkedAccount, Rating
from recommender.catalogue.media import film_catalogue
from recommender.libraries.films import values_of
from recommender.libraries.servers import Film as ReadFilm
from recommender.models import Item, Library
from tests.groups.cast import Friend, gather, soup, texts
from tests.groups.worlds import in_each_world, screens
from tests.media_servers import CODE, MEMBERS_TOKEN, SHOWS, TOKEN, Film, Plex, self_signed

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("no_pictures_yet")]

CONSOLE = "/admin/recommender/library/"
HELD = ["Alien", "Amélie", "Heat", "Quillon Harbour", "Up", "Wedding of Zebedee"]


@pytest.fixture
def operator(admin_client):
    friend = Friend("Olga")
    friend.client = admin_client
    return friend


def add(operator, media, **changes):
    form = {"kind": media.kind, "address": media.url, "token": TOKEN} | changes
    return operator.post(CONSOLE + "add/", form)


def save(operator, media, *friends, sections=("1", "2")):
    allowed = [friend._decision().group_id for friend in friends]
    form = {"kind": media.kind, "address": media.url, "libraries": sections, "allowed": allowed}
    response = operator.post(f"{CONSOLE}{Library.objects.get().pk}/change/", form)
    assert response.status_code == 302, texts(soup(response.content), ".errorlist")
    sync()


def sync():
    call_command("sync_libraries", verbosity=0)


def held():
    return sorted(Library.objects.get().holdings.values_list("item__title", flat=True))


@pytest.fixture
def pair(operator, media):
    ana, ben = gather("films", names=("Ana", "Ben"))
    add(operator, media), save(operator, media, ana)
    return ana, ben


def test_a_group_is_dealt_its_library_alone_and_can_play_the_winner(pair, media):
    ana, ben = pair

    for friend in pair:
        assert set(friend.play(lambda card: 5 if "Quillon" in card else 3)) <= set(HELD)
        friend.answer(Quillon_Harbour=5)
    ana.settle()

    outcome = ben.page().select_one(".outcome")
    assert held() == HELD
    assert texts(outcome, "h2") == ["Quillon Harbour"]
    assert texts(outcome, ".facts span") == [
        "2024",
        "1 h 35",
        "Sci-Fi, Zoetrope",
        "7+",
    ]
    poster, eve = outcome.select_one(".poster")["src"], Friend("Eve").open_room("films")
    kept = ben.get(poster).content
    assert (Image.open(BytesIO(kept)).size, eve.get(poster).status_code) == ((1, 1), 404)
    assert Friend("TV").get(poster, headers={"Referer": f"{ana.invite}screen/"}).content == kept
    assert outcome.select_one("#play")["href"] in (
        f"{media.url}/web/#/details?id=14&serverId=server9",
        "https://app.plex.tv/desktop/#!/server/server9/details?key=%2Flibrary%2Fmetadata%2F14",
    )


def test_another_group_sees_the_same_with_and_without_the_library(operator, media):
    ana, eve = Friend("Ana").open_room("films"), Friend("Eve").open_room("films")
    eve.play(4)
    words = ("quillon", "with+Ottoline+Vask", "zoetrope", "alien")
    last = Item.objects.latest("pk").pk
    paths = [
        "",
        "?card=favourites",
        "limits/on/genres/",
        "limits/on/cast/",
        "from/",
        eve.on("Alien"),
    ]
    paths += [f"{at}?q={word}" for word in words for at in ("search/", "/taste/")]
    paths += [f"{at}i{last + 1}{end}" for at, end in (("options/", "/"), ("?card=", ""))]

    def play(is_connected):
        if is_connected:
            add(operator, media), save(operator, media, ana)
            assert ana.get(f"{ana.room}options/i{last + 1}/").status_code == 200

    def look():
        taps = [f"{eve.room}options/i{last + 1}/propose/", f"/taste/{last + 1}/"]
        return screens(eve, paths), [eve.post(tap, {"step": 4}).status_code for tap in taps]

    without, beside = in_each_world([False, True], play, look)

    assert without == beside


def test_no_token_shows_in_a_page_a_log_an_address_or_the_database(operator, media, caplog):
    caplog.set_level(logging.DEBUG)
    ana = Friend("Ana").open_room("films")
    add(operator, media), save(operator, media, ana)
    link(ana, media)
    library = Library.objects.get()

    shown = screens(operator, ["/admin/", CONSOLE, f"{CONSOLE}{library.pk}/change/"])
    shown += screens(ana, ["", ana.on("Alien"), "/data/download.json", f"{ana.group}account/"])
    stored = [*Library.objects.values(), *LinkedAccount.objects.values()]

    for token in (TOKEN, MEMBERS_TOKEN):
        assert token not in str([shown, stored, caplog.text, media.requests])


def test_a_film_that_leaves_stops_being_offered_and_keeps_its_ratings_for_its_return(pair, media):
    ana, _ = pair
    ana.do(ana.on("Quillon Harbour") + "seen/", step=5)
    films, media.films = media.films, media.films[:1]

    sync()
    assert ana.finish().board == ["Alien"]
    assert ana.read(".list b", "search/?q=quillon") == []

    films[3].id, media.films = "99", films
    sync()
    assert held() == HELD
    assert Library.objects.get().holdings.get(remote_id="99").item == Rating.objects.get().item


def test_only_the_picked_libraries_are_read(pair, operator, media):
    save(operator, media, *pair, sections=["2"])

    assert held() == ["Up"]


def test_a_sync_that_finds_nothing_new_disturbs_no_room_and_fetches_no_poster(pair, media):
    revision, media.requests = film_catalogue().revision, []

    sync()

    assert film_catalogue().revision == revision
    assert not [path for path in media.requests if "Images" in path or "photo" in path]


@pytest.mark.parametrize(
    ("trouble", "finding"),
    [
        ({"token": "renewed"}, "It refused the token"),
        ({"hangs": True}, "too slow"),
        ({"fails_from": 2}, "status 500"),
        ({"page_size": 0}, "only some of its films"),
        ({"status": 302}, "redirects elsewhere"),
        ({"sections": {"2": "Children"}}, "no longer lists Films"),
    ],
)
def test_a_server_in_trouble_leaves_the_last_sync_in_use_and_the_console_says_so(
    pair, operator, media, monkeypatch, trouble, finding
):
    monkeypatch.setattr(libraries, "PATIENTLY", 0.2 if "hangs" in trouble else 30)
    vars(media).update(trouble, films=media.films[1:])

    sync()

    assert held() == HELD
    assert finding in operator.page("/admin/").select_one(".health").text
    assert "Films in use: 6" in operator.page(CONSOLE).text
    assert "/elsewhere" not in media.requests


def test_the_console_refuses_what_does_not_answer_and_reads_an_address_as_it_is_copied(
    operator, media
):
    other = "plex" if media.kind == "jellyfin" else "jellyfin"
    for wrong in ({"token": "wrong"}, {"token": ""}, {"kind": other}, {"address": "ftp://a"}):
        assert texts(soup(add(operator, media, **wrong).content), ".errorlist")
    assert not Library.objects.exists()

    add(operator, media, address=f"{media.url.removeprefix('http://')}/web/index.html#!/home")

    assert Library.objects.values_list("address", "name").get() == (media.url, "Den")


def test_a_stored_token_is_not_sent_to_a_new_address(pair, operator, media):
    form = {"kind": media.kind, "address": media.url + "/other"}

    page = soup(operator.post(f"{CONSOLE}{Library.objects.get().pk}/change/", form).content)

    assert texts(page, ".errorlist") == ["Enter the token for this address."]


def link(friend, media):
    path = f"{friend.group}account/"
    page = soup(friend.post(path).content)
    assert texts(page, ".code") == [CODE]
    sent = {"code": page.select_one("[name=code]")["value"]}
    assert "has not had the code" in friend.post(path, sent).text
    media.has_the_code = True
    assert friend.post(path, sent).status_code == 302


def test_what_a_member_has_played_counts_as_seen_for_them_alone(pair, media):
    _, ben = pair

    link(ben, media)
    assert ben.read(".list b", "/taste/") == ["Alien (1979)"]
    media.films[3].is_played = True
    sync()
    assert ben.read(".list b", "/taste/") == ["Quillon Harbour (2024)", "Alien (1979)"]

    ben.do(f"{ben.group}leave/"), sync()
    assert (Rating.objects.count(), LinkedAccount.objects.count()) == (2, 0)


@pytest.mark.parametrize("is_deleted", [False, True])
def test_a_group_that_loses_its_library_keeps_its_decisions(pair, operator, media, is_deleted):
    ana, ben = pair
    for friend in pair:
        friend.answer(Quillon_Harbour=5).finish()
    settled, _ = ana.room, ana.settle()
    ben.room = ana.start("films").room
    ana.do(ana.on("Wedding of Zebedee") + "propose/"), ana.answer(Wedding_of_Zebedee=5).finish()

    if is_deleted:
        operator.do(f"{CONSOLE}{Library.objects.get().pk}/delete/", post="yes")
    else:
        save(operator, media)

    assert ana.read(".outcome h2", settled) == ["Quillon Harbour"]
    assert ana.read("#play", settled) == ["Find where to watch"]
    assert len(ben.play(4)) > len(HELD) / 2
    assert "Wedding of Zebedee" not in ana.board
    paths = ["answers/", "options/", "download.csv", "/data/download.json", ana.group, "/taste/"]
    assert {status for status, _ in screens(ana, paths)} == {200}


@pytest.mark.parametrize("sealed", [False, True])
def test_the_group_remembers_what_it_chose_from(pair, sealed):
    ana, ben = pair
    assert ben.read("#chip-source") == ["Our library"]
    assert ana.read(".list small", "search/?q=casablanca")[0] == "Not in your library"

    ana.press("Everything", "from/")
    ana.start("films", **{"sealed": "on"} if sealed else {})
    assert ana.read("#chip-source") == ["Choose from: Everything"]
    ana.press("Our library", "from/")

    assert len(dealt := set(ana.play(4))) > 2
    assert dealt <= set(HELD)


def test_a_library_fills_gaps_in_a_film_for_its_own_group_alone(operator, media):
    ana, eve = Friend("Ana").open_room("films"), Friend("Eve").open_room("films")
    Item.objects.filter(title="Alien").update(values={"year": 1979})
    film_catalogue().revise()

    add(operator, media), save(operator, media, ana)

    assert ana.read(".facts span", ana.on("Alien")) == ["1979", "1 h 57"]
    assert eve.read(".facts span", eve.on("Alien")) == ["1979"]


def test_a_year_apart_only_a_film_of_the_same_length_is_the_same(operator, media):
    media.films = [Film("1", "Alien", 1980, 116), Film("2", "Heat", 1996, 80)]

    add(operator, media), save(operator, media)

    holdings = Library.objects.get().holdings.order_by("remote_id")
    assert [bool(holding.item.private_to) for holding in holdings] == [False, True]


def test_queries_grow_by_the_batch_and_not_by_the_film(operator, media):
    media.page_size = 500
    media.films = [Film(str(n), f"Reel {n}", 2020, has_poster=False) for n in range(1, 1201)]
    add(operator, media)

    with CaptureQueriesContext(connection) as queries:
        sync()

    assert len(held()) == 1200
    assert len(queries) < 100


@pytest.mark.parametrize(
    ("certificate", "age"),
    [("PG-13", 13), ("FSK-12", 12), ("GB-15", 15), ("gb/U", 0), ("es/A", 0), ("IN-A", 18),
     ("NC-17", 18), ("TV-MA", 17), ("Not Rated", None), ("", None),
     ("Rated R", 17), ("Rated PG", 7), ("US:R / US:Rated R", 17), ("UK:U", 0),
     ("TV-MA-V", 17), ("TV-14", 14), ("ES-A/i", 0), ("fr/Tous publics", 0)],
)  # fmt: skip
def test_age_ratings_are_read_as_servers_and_nfo_files_write_them(certificate, age):
    attributes = film_catalogue().attributes.all()

    assert (
        values_of(ReadFilm("1", "A", certificate=certificate), attributes).get("age_rating") == age
    )


def verdict_on(friend, title):
    return friend.read(".verdict .tag", friend.on(title))[0].partition(":")[0]


def test_a_genre_breaks_a_dealbreaker_wherever_it_is_listed_and_whatever_its_language(pair, media):
    ana, _ben = pair
    genres = {
        "Third Place": ("Drama", "Mystery", "Horror"),
        "Le Puits": ("Mystère", "Horreur"),
        "Kaivo": ("Drama", "Kauhu"),
        "Mixed Bag": ("Zoetrope", "Horror"),
        "Sunny Side": ("Komödie",),
    }
    media.films += [Film(f"9{n}", t, 2020, genres=genres[t]) for n, t in enumerate(genres)]
    sync(), ana.want("no horror")

    assert [verdict_on(ana, title) for title in genres] == [
        *("Breaks", "Breaks", "Unchecked", "Breaks", "Meets")
    ]


def test_a_films_details_are_asked_for_again_only_once_it_has_changed(pair, media):
    media.requests.clear(), sync()
    assert [
        path for path in media.requests if "?ids=" in path or "/library/metadata/" in path
    ] == []

    media.films[3].cast = ("A", "B", "C", "D")
    sync()

    assert Item.with_private.get(title="Quillon Harbour").values["cast"] == ["A", "B", "C", "D"]


def type_the_code(friend, media):
    path = f"{friend.group}account/"
    code = soup(friend.post(path).content).select_one("[name=code]")["value"]
    media.has_the_code = True
    return friend.post(path, {"code": code})


def test_a_second_copy_counts_as_seen_though_another_library_is_not_shared(pair, media):
    media.films.append(Film("31", "Heat", 1995, is_played=True, section="2"))
    media.unshared = ("1",)
    sync()

    type_the_code(pair[1], media)

    assert list(Rating.objects.values_list("item__title", flat=True)) == ["Heat"]


@pytest.mark.parametrize("media", [Plex], indirect=True)
def test_each_plex_code_has_a_client_id_of_its_own_and_a_busy_plex_tv_is_named(pair, media):
    for friend in pair:
        type_the_code(friend, media)
    assert len({client for client in media.clients if len(client) == 32}) == 2

    media.status = 429
    assert "plex.tv is busy" in pair[0].refusal(f"{pair[0].group}account/")


def test_a_private_certificate_is_named_as_the_cause_and_can_be_trusted(
    operator, media, tmp_path, monkeypatch
):
    secure = type(media)(certificate=self_signed(tmp_path / "server.pem"))
    try:
        assert "Its certificate is self-signed" in add(operator, secure).text
        monkeypatch.setenv("SSL_CERT_FILE", str(secure.certificate))
        assert add(operator, secure).status_code == 302
    finally:
        secure.stop()


def test_series_come_from_the_same_server_and_stay_apart_from_its_films(operator, media):
    shown = {"section": SHOWS, "is_a_series": True}
    media.sections[SHOWS] = "Shows"
    media.films += [
        Film("31", "Fleabag", 2016, **shown),
        Film("32", "Quillon Harbour", 2024, 25, "TV-MA", ("Drama",), ("Ottoline Vask",), **shown),
    ]
    (ana,) = gather("series", names=("Ana",))
    add(operator, media), save(operator, media, ana, sections=("1", "2", SHOWS))

    assert set(ana.play(3)) == {"Fleabag", "Quillon Harbour"}
    assert held() == sorted([*HELD, "Fleabag", "Quillon Harbour"])
    assert Item.with_private.get(title="Quillon Harbour", catalogue__medium="series").values == {
        "year": 2024,
        "runtime": 25,
        "age_rating": 17,
        "cast": ["Ottoline Vask"],
        "genres": ["Drama"],
        ":unsure": ["genres"],
    }
