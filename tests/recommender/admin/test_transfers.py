import pytest
from django.contrib.auth.models import Permission
from django.core.files.uploadedfile import SimpleUploadedFile

from recommender.catalogue.search import search_items
from recommender.models import Catalogue
from tests.groups.cast import soup, texts
from tests.recommender.games import AZUL, add, make_games

pytestmark = pytest.mark.django_db


def address(catalogue, page):
    return f"/admin/recommender/catalogue/{catalogue.pk}/{page}/"


def send(client, catalogue, content, **form):
    file = SimpleUploadedFile("items.csv", content if type(content) is bytes else content.encode())
    response = client.post(address(catalogue, "import"), {"file": file, **form}, follow=True)
    return texts(soup(response.content), "#dry-run li, .errornote, .messagelist li")


def contents(catalogue):
    fields = ("title", "aliases", "pitch", "renown", "offered", "imdb_id", "values")
    return list(catalogue.items.order_by("title").values_list(*fields))


@pytest.mark.parametrize("slug", ["films", "destinations"])
def test_importing_an_export_changes_nothing(admin_client, slug):
    catalogue = Catalogue.objects.get(slug=slug)
    export = admin_client.get(address(catalogue, "export")).content

    assert send(admin_client, catalogue, export, add_attributes="on") == [
        "To add: 0",
        "To change: 0",
        f"Unchanged: {catalogue.items.count():,}",
    ]


def test_an_export_restores_every_kind_of_value(admin_client):
    games = make_games()
    add(games, "Azul", AZUL, aliases=["Tiles, blue"], pitch='Lay "tiles".', imdb_id="tt1")
    odd = AZUL | {"themes": ["one, two"], "crowds": [-1.125] * 12, "weight": "@light"}
    add(games, "=1+1", odd, renown=1.234, offered=False)
    before, export = contents(games), admin_client.get(address(games, "export")).content
    games.items.all().delete()

    assert send(admin_client, games, export, confirm="") == ["Items added: 2. Changed: 0."]
    assert contents(games) == before
    assert b'"\'=1+1"' in export


def test_a_dry_run_tells_what_the_import_then_does(admin_client):
    games = make_games()
    add(games, "Azul", AZUL), add(games, "Go", {"weight": "heavy"}), add(games, "Set")
    before = contents(games)
    table = (
        "NAME;Also known as;Weight;Price;Shop\n"
        "Azul;Azulejo;;39,90 €;https://shop.example\nGo;;heavy;;\nCatan;;medium;45 €;\n"
    )

    assert send(admin_client, games, table, add_attributes="on") == [
        "New attribute Price: a number (€), “cheaper” · “pricier”",
        "Columns left out Shop",
        "To add: 1 Catan",
        "To change: 1 Azul (2017): aliases, weight, price",
        "Unchanged: 1",
    ]
    assert contents(games) == before

    send(admin_client, games, table, add_attributes="on", confirm="")

    games.refresh_from_db()
    assert dict(games.items.values_list("title", "values")) == {
        "Azul": {key: value for key, value in AZUL.items() if key != "weight"} | {"price": 39.9},
        "Go": {"weight": "heavy"},
        "Set": {},
        "Catan": {"weight": "medium", "price": 45},
    }
    assert [item.title for item in search_items(games, "azulejo")] == ["Azul"]
    assert send(admin_client, games, table, add_attributes="on")[-1] == "Unchanged: 3"


def test_cells_are_converted_to_the_declared_unit(admin_client):
    films = Catalogue.objects.get(slug="films")
    send(admin_client, films, "Title,Length (h)\nOurs,1.5\nTheirs,45 min", confirm="")
    assert [item.values for item in films.items.order_by("-pk")[:2]] == [
        {"runtime": 45},
        {"runtime": 90},
    ]


@pytest.mark.parametrize(
    ("table", "error"),
    [
        ("title,year\nGo,1\nSet,old", "Row 3, column “year”: “old” is not a number."),
        ("title,renown\nGo,1\nSet,11", "Row 3, column “renown”: Ensure this value is less than"),
        ("title,year\nGo,1\n,2", "Row 3, column “title”: This field cannot be blank."),
        ("title,pitch\nGo,a\nGO,b", "Row 3, column “title”: row 2 is about the same item."),
        ("title,tmdb_id\nGo,1.5", "Row 2, column “tmdb_id”: an id is a whole number."),
        ("title,movielens_id\nGo,1\nSet,1", "Row 3, column “title”: row 2 is about the same"),
        ("title,pitch\nDune,a", "Row 2, column “title”: several items are called this."),
        ("title,crowds\nGo,1|2", "Row 2, column “crowds”: give twelve numbers"),
        ("title,on_sale\nGo,13", "Row 2, column “on_sale”: give the numbers of months"),
        ("title,latitude\nGo,38", "Row 2, column “latitude”: give a latitude and a longitude."),
        ("title,name\nGo,Go", "Two columns stand for “title”."),
        ("title,year", "A table of items has 1 to 200,000 rows."),
    ],
)
def test_a_fault_is_named_and_nothing_is_written(admin_client, table, error):
    games = make_games()
    add(games, "Dune", {"year": 1979}), add(games, "Dune", {"year": 2019})
    before = contents(games)

    assert send(admin_client, games, table, confirm="")[0].startswith(error)
    assert contents(games) == before


def test_staff_who_may_only_look_can_export_but_not_import_or_start_jobs(client, django_user_model):
    looker = django_user_model.objects.create(username="looker", is_staff=True)
    looker.user_permissions.set(Permission.objects.filter(codename__startswith="view_"))
    client.force_login(looker)
    games = make_games()

    pages = [address(games, "export"), address(games, "import"), "/admin/recommender/job/"]
    assert [client.get(page).status_code for page in pages] == [200, 403, 403]
