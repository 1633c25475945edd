import pytest

from recommender.models import Item, WikipediaSettings
from recommender.pictures.files import folder
from recommender.wikimedia.pictures import due
from recommender.wikimedia.refreshing import refresh
from tests.groups.cast import soup, texts
from tests.recommender.wikimedia.switch import turn_on
from tests.wikimedia import CONTACT, SHARE_ALIKE, Article

pytestmark = pytest.mark.django_db

LIST = "/admin/recommender/wikipediasettings/"
FORM = f"{LIST}1/change/"


def test_it_starts_off_and_says_that_posters_are_not_free(admin_client):
    page = soup(admin_client.get(LIST, follow=True).content)

    assert not page.select("[checked]")
    assert "Most posters are not openly licensed" in texts(page, ".field-is_on")[0]


@pytest.mark.parametrize(
    ("contact", "is_taken"),
    [
        (f" {CONTACT} ", True),
        ("https://example.org/~olga", True),
        ("", False),
        ("Olga", False),
        (f"{CONTACT}\r\nCookie: a", False),
        (f"Olga <{CONTACT}>", False),
        ("olga@exämple.org", False),
    ],
)
def test_it_needs_a_contact_that_fits_in_a_header(admin_client, contact, is_taken):
    admin_client.get(LIST)

    admin_client.post(FORM, {"is_on": "on", "contact": contact})

    assert WikipediaSettings.current().is_on == is_taken


@pytest.mark.parametrize(
    ("ticked", "kept"), [({"is_on": "on", "free_only": "on"}, ["Lisbon"]), ({}, [])]
)
def test_pictures_that_are_no_longer_allowed_go_at_once_and_can_come_back(
    admin_client, wikimedia, django_capture_on_commit_callbacks, ticked, kept
):
    wikimedia.articles = [
        Article("Jaws", "1975 film by Steven Spielberg", file="Jaws.jpg"),
        Article("Lisbon", file="Alfama.jpg", at=(38.7, -9.1), licence=SHARE_ALIKE),
    ]
    turn_on(only=["Jaws", "Lisbon"])
    refresh()

    with django_capture_on_commit_callbacks() as callbacks:
        admin_client.post(FORM, {"contact": CONTACT, **ticked})
    # The one after it would start a job, which could not see this test's database.
    callbacks[0]()

    assert [item.title for item in Item.objects.exclude(wikipedia_picture={})] == kept
    assert len(list(folder().iterdir())) == len(kept)
    assert "Jaws" in due().values_list("title", flat=True)
