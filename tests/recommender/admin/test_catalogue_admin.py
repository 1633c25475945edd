import pytest
from bs4 import BeautifulSoup
from django.contrib.auth.models import Permission
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from recommender.catalogue.shelf import shelf_for
from recommender.models import Item, RatingSet, TrainedModel
from tests.recommender.games import AZUL, add, make_games


@pytest.fixture
def games(db):
    return make_games()


@pytest.fixture
def azul(games):
    return add(games, "Azul", AZUL, aliases=["Tiles, blue"])


def url(name, *args, **query):
    return reverse(f"admin:recommender_{name}", args=args, query=query)


def page(client, address):
    response = client.get(address)
    assert response.status_code == 200
    return BeautifulSoup(response.content, "html.parser")


def submit(client, address, **changes):
    """Send the page's form as a browser would, with some fields changed."""
    form = page(client, address).select_one("#content-main form")
    data = {}
    for field in form.select("input[name]:not([type=submit]):not([disabled])"):
        if field["type"] != "checkbox" or field.has_attr("checked"):
            unset = "on" if field["type"] == "checkbox" else ""
            data.setdefault(field["name"], []).append(field.get("value", unset))
    data |= {area["name"]: area.text for area in form.select("textarea")}
    data |= {option.parent["name"]: option["value"] for option in form.select("option[selected]")}
    return client.post(address, data | changes)


def fresh_shelf(catalogue):
    catalogue.refresh_from_db()
    return shelf_for(catalogue, None)


@pytest.mark.parametrize("values", [AZUL, {}])
def test_saving_an_untouched_item_keeps_its_values(admin_client, games, values):
    item = add(games, "Azul", values, aliases=["Tiles, blue"])
    assert submit(admin_client, url("item_change", item.pk)).status_code == 302
    item.refresh_from_db()
    assert (item.values, item.aliases) == (values, ["Tiles, blue"])


def test_edited_values_are_stored_and_reach_the_shelf(admin_client, games, azul):
    assert fresh_shelf(games).numbers["year"].tolist() == [2017]
    changes = {"value_year": "2018", "value_weight": "", "value_themes": "a, b\r\n\r\nc"}
    submit(admin_client, url("item_change", azul.pk), value_on_sale=["5"], **changes)
    azul.refresh_from_db()
    assert azul.values == {
        "year": 2018,
        "themes": ["a, b", "c"],
        "crowds": AZUL["crowds"],
        "on_sale": [0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0],
        "made_in": AZUL["made_in"],
    }
    assert fresh_shelf(games).numbers["year"].tolist() == [2018]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"value_crowds_3": ""}, "Enter a complete value."),
        ({"value_made_in_0": "95"}, "Made_in must be a latitude and a longitude."),
        ({"value_year": "soon"}, "Enter a number."),
    ],
)
def test_a_faulty_value_is_named_and_nothing_is_stored(admin_client, azul, change, message):
    response = submit(admin_client, url("item_change", azul.pk), **change)
    assert message in response.text
    assert Item.objects.get(pk=azul.pk).values == AZUL


def test_a_new_item_goes_on_to_its_facts(admin_client, games):
    response = submit(admin_client, url("item_add"), catalogue=games.pk, title="Hive")
    assert response.url == url("item_change", games.items.get().pk)


@pytest.mark.parametrize(("action", "offered"), [("retire", [False]), ("delete_selected", [])])
def test_list_actions_reach_the_shelf(admin_client, games, azul, action, offered):
    assert fresh_shelf(games).offered.tolist() == [True]
    data = {"action": action, "_selected_action": azul.pk, "post": "yes"}
    admin_client.post(url("item_changelist", offered__exact=1), data)
    assert fresh_shelf(games).offered.tolist() == offered


def test_deleting_an_item_reaches_the_shelf(admin_client, games, azul):
    assert len(fresh_shelf(games)) == 1
    admin_client.post(url("item_delete", azul.pk), {"post": "yes"})
    assert len(fresh_shelf(games)) == 0


def test_an_edited_attribute_reaches_the_shelf_and_keeps_its_key(admin_client, games, azul):
    assert fresh_shelf(games).attributes[1].label == "Weight"
    changes = {"attributes-1-label": "Depth", "attributes-1-key": "depth"}
    submit(admin_client, url("catalogue_change", games.pk), **changes)
    attribute = fresh_shelf(games).attributes[1]
    assert (attribute.key, attribute.label) == ("weight", "Depth")


def test_search_ignores_accents_and_knows_aliases(admin_client, azul):
    results = page(admin_client, url("item_changelist", q="TÍLES blue")).select("#result_list th a")
    assert [link.text for link in results if "/change/" in link["href"]] == ["Azul (2017)"]


def test_the_item_list_takes_as_many_queries_for_one_as_for_twenty(admin_client, games, azul):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            page(admin_client, url("item_changelist", catalogue__id__exact=games.pk))
        return len(captured)

    for_one = queries()
    for number in range(19):
        add(games, f"Game {number}", AZUL)
    assert queries() == for_one


def test_someone_who_may_only_look_sees_the_facts(client, django_user_model, azul):
    viewer = django_user_model.objects.create(username="viewer", is_staff=True)
    viewer.user_permissions.add(Permission.objects.get(codename="view_item"))
    client.force_login(viewer)
    facts = page(client, url("item_change", azul.pk)).select_one(".field-summary .readonly")
    assert facts.text == "2017 · light · tiles, art · 1 to 12 · Dec to Feb · 38.7°N, 9.1°W"


def test_pages_hold_no_inline_script_or_style_even_from_an_operator(admin_client, games, azul):
    games.attributes.update(unit="<script>1</script>", label="<script>1</script>")
    counts = {"catalogue": games, "rating_count": 1, "person_count": 1}
    rows = [
        games,
        azul,
        TrainedModel.objects.create(item_ids=[], **counts),
        RatingSet.objects.create(source="Club", **counts),
    ]
    for row in rows:
        name = row._meta.model_name
        for address in (url(f"{name}_changelist"), url(f"{name}_change", row.pk)):
            inline = page(admin_client, address).select("script:not([src]), style, [style]")
            assert (address, inline) == (address, [])
