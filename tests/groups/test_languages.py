import ast
import re
import shutil
from collections import Counter
from datetime import date, timedelta

import httpx
import polib
import pytest
from django.core.management import call_command
from django.test import Client
from django.utils import translation

from config.management.commands.makemessages import is_for_members
from groups.models import Group
from recommender.catalogue.facts import format_value
from recommender.catalogue.shelf import shelf_for
from recommender.models import Attribute, Catalogue
from recommender.negotiation.typed.finding import things_in
from tests.groups.cast import Friend, soup, texts
from tests.groups.live.screens import Screen
from tests.servers import ROOT

TRANSLATIONS = sorted(ROOT.glob("groups/locale/*/LC_MESSAGES/django.po"))
SPANISH = {"Accept-Language": "es-MX,es;q=0.9"}
PLACEHOLDER = re.compile(r"%(?:\(\w+\))?[0-9]*[a-z%]|\{\w+\}|</?\w+>")
every_translation = pytest.mark.parametrize("path", TRANSLATIONS, ids=lambda path: path.parts[-3])


@pytest.fixture(autouse=True)
def back_to_english():
    """The test client leaves a request's language active in this thread."""
    yield
    translation.deactivate()


def spanish(name, server=None):
    friend = Friend(name, server)
    friend.client = (
        httpx.Client(base_url=server.url, trust_env=False, headers=SPANISH)
        if server
        else Client(headers=SPANISH)
    )
    return friend


def screen_of(friend):
    """Opens the socket at the address that the page gives."""
    address = friend.page().select_one("[data-socket]")["data-socket"]
    return Screen(friend, query=address.partition("live/")[2])


def wordings(entries):
    return {e.msgid_with_context: e.msgstr_plural or e.msgstr for e in entries if e.translated()}


@pytest.mark.skipif(not shutil.which("xgettext"), reason="Needs gettext: `apt install gettext`.")
def test_everything_that_members_read_is_translated(tmp_path, monkeypatch, settings):
    # On a copy, as the command writes beside each template.
    for folder in ("config", "groups", "recommender", "templates"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("*.pyc"))
    monkeypatch.chdir(tmp_path)
    settings.LOCALE_PATHS = [tmp_path / "groups/locale"]

    call_command("makemessages", all=True, no_obsolete=True, verbosity=0)

    for path in TRANSLATIONS:
        wanted = {e.msgid_with_context: e for e in polib.pofile(tmp_path / path.relative_to(ROOT))}
        translated = wordings(wanted.values())
        assert set(wanted) - set(translated) == set(), "Run `make messages`."
        assert translated == wordings(polib.pofile(path)), "Run `make messages`."


@every_translation
def test_the_compiled_translation_matches_its_source(path):
    compiled = polib.mofile(path.with_suffix(".mo"))

    assert {e.msgid_with_context: e.msgstr_plural or e.msgstr for e in compiled} == wordings(
        polib.pofile(path)
    )


@every_translation
def test_translations_keep_their_placeholders(path):
    mismatched = [
        target
        for entry in polib.pofile(path).translated_entries()
        for form, target in (entry.msgstr_plural or {0: entry.msgstr}).items()
        if Counter(PLACEHOLDER.findall(entry.msgid_plural if form else entry.msgid))
        != Counter(PLACEHOLDER.findall(target))
    ]

    assert mismatched == []


def test_two_members_of_one_room_each_get_their_own_language(server):
    ana = spanish("Ana", server).open_room("films")
    ben = Friend("Ben", server).join(ana)
    with screen_of(ana) as hers, screen_of(ben) as his:

        def both_get(selector, spanish, english):
            for friend, screen, words in ((ana, hers, spanish), (ben, his, english)):
                screen.wait_for(selector, words)
                assert friend.read(selector) == words

        both_get("h1", ["¿Qué película?"], ["Which film?"])
        ana.want("sin terror"), ben.want("under 2h")
        for friend in (ana, ben):
            friend.answer(Amélie=5).finish()

        both_get(".chips .held", ["Sin terror", "2 h o menos"], ["No Horror", "2 h or less"])
        ana.do(ana.on("Paddington 2") + "reply/", step=5)
        ben.answer(Paddington_2=5)
        ana.press("Elegir Paddington 2")

        both_get(".outcome .why", ["Os encanta a los dos."], ["You both love it."])
        both_get(
            ".event:last-of-type",
            ["Ana cerró la decisión: Paddington 2 (2017)."],
            ["Ana settled on Paddington 2 (2017)."],
        )
    assert [friend.page().html["lang"] for friend in (ana, ben)] == ["es", "en"]
    assert [len(friend.read(".translated-by", "/")) for friend in (ana, ben)] == [1, 0]


@pytest.mark.django_db
def test_a_likeness_to_a_favourite_is_worded_for_each_reader():
    ana = spanish("Ana").open_room("films")
    ben = Friend("Ben").join(ana)
    ben.do("deck/favourites/", love=ben.ref("Parasite"))
    ana.finish(), ben.finish()

    reasons = [friend.read(".panel > p", ana.on("Memories of Murder"))[0] for friend in (ana, ben)]

    assert [reason.partition(". ")[0] for reason in reasons] == [
        "Como Parasite, de los favoritos del grupo: de Bong Joon-ho, con Song Kang-ho, en coreano",
        "Like Parasite, a favourite here: by Bong Joon-ho, with Song Kang-ho, in Korean",
    ]


@pytest.mark.django_db
def test_a_trip_settled_in_one_language_is_read_in_the_other():
    first = date(2038, 1, 10)
    days = {"first_day": first, "last_day": first + timedelta(7)}
    ana = spanish("Ana").set_up("trip", places="destinations", span="weeks", **days)
    ben = Friend("Ben").join(ana)
    for friend in (ana, ben):
        friend.mark(5, str(first), str(days["last_day"])).answer(Lisbon=5).finish()
    ana.press("Elegir Lisbon")

    hers, his = (friend.read("#summary")[0] for friend in (ana, ben))
    assert hers.startswith("¿Adónde y cuándo vamos? Lisbon")
    assert his.startswith("Where and when shall we go? Lisbon")
    assert "Todo el grupo está libre." in hers
    assert "Sun 10" in his


@pytest.mark.django_db
def test_an_eased_limit_is_announced_in_each_language():
    ana = spanish("Ana").open_room("films")
    ben = Friend("Ben").join(ana)
    ana.want("menos de 70 min"), ben.want("war")
    for friend in (ana, ben):
        friend.finish()
    ana.press("De acuerdo")

    assert (ana.events[-1], ben.events[-1]) == (
        "Ana suavizó «1 h 10 o menos».",
        "Ana eased “1 h 10 or less”.",
    )


@pytest.mark.django_db
def test_a_date_is_one_option_in_any_language_and_events_name_it_for_the_reader():
    day = date(2038, 1, 10)
    ana = spanish("Ana").set_up("when", first_day=day, last_day=day, span="days")
    ben = Friend("Ben").join(ana)
    for friend in (ana, ben):
        friend.do("add-dates/", start=day + timedelta(1))

    assert [re.sub(r"\w+ (?=11)", "", friend.events[-1]) for friend in (ana, ben)] == [
        f"Ana propuso 11 Ene {day.year}.",
        f"Ana suggested 11 Jan {day.year}.",
    ]


@pytest.mark.django_db
def test_what_members_typed_stays_as_typed():
    ben = Friend("Ben").open_room(options=["Horror"], question="Which film?")
    ana = spanish("Ana").join(ben)
    pasted = Attribute(catalogue=Catalogue(listed=False), label="Country", kind="choice")

    assert texts(ana.page(), "h1, .card h2") == ["Which film?", "Horror"]
    with translation.override("es"):
        assert (pasted.shown_label, format_value(pasted, "Spain")) == ("Country", "Spain")


@pytest.mark.django_db
def test_erasing_in_one_language_clears_a_name_given_in_another():
    ana = spanish("Ana").open_room("films")
    Friend("Ben").join(ana)
    ana.client.defaults["HTTP_ACCEPT_LANGUAGE"] = "en"

    ana.do("/data/", sure="on")

    assert Group.objects.get().name == "Amigos"


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("slug", "in_spanish", "in_english"),
    [
        ("films", "una comedia de menos de 2 horas, desde 2010", "comedy under 2h since 2010"),
        ("films", "sin terror ni guerra, más corta", "no horror or war, shorter"),
        ("films", "que no sea de miedo", "nothing scary"),
        ("films", "que no dure más de dos horas", "under 2h"),
        ("films", "ciencia ficción en japonés", "sci-fi in Japanese"),
        ("films", "una de los ochenta", "80s"),
        ("films", "entre 90 y 120 minutos", "between 90 and 120 min"),
        ("destinations", "ni España ni Italia", "not Spain or Italy"),
        ("destinations", "playa en mayo, hasta 80 € al día", "beach in May under €80 a day"),
        ("destinations", "nada de España, más de 25 grados", "not Spain, over 25 degrees"),
        ("destinations", "a menos de 1000 km de Berlin", "within 1000 km of Berlin"),
    ],
)
def test_a_spanish_reader_may_type_a_wish_in_either_language(slug, in_spanish, in_english):
    shelf = shelf_for(Catalogue.objects.get(slug=slug), None)
    assert (meant := things_in(shelf, in_english))

    with translation.override("es"):
        assert (things_in(shelf, in_spanish), things_in(shelf, in_english)) == (meant, meant)


@pytest.mark.django_db
@pytest.mark.parametrize("command", ["/want", "/Quiero"])
def test_a_wish_in_the_chat_is_never_posted_in_either_language(command):
    ana = spanish("Ana").open_room("destinations")
    wish = {"text": f"{command} hasta 80 € al día", "decision": ana.room.split("/")[2]}

    dialog = ana.do(f"{ana.group}chat/", nonce="n", **wish)

    assert "wishes" in dialog.text
    assert ana.read(".message") == []


@pytest.mark.django_db
@pytest.mark.parametrize("catalogue", ["films", "destinations"])
def test_numbers_that_machines_read_have_no_decimal_commas(catalogue):
    ana = spanish("Ana").open_room(catalogue)
    ana.do("criteria/", name0="Food", name1="Price")
    ref = ana.page().select_one(".deck")["action"].removesuffix("reply/")
    ana.do(ref + "reply/", scored="", criterion0=4, criterion1=5)
    ana.finish()

    values = [
        value
        for path in ("", ref, "criteria/weigh/", "limits/", "answers/")
        for element in ana.page(path).find_all()
        for value in element.attrs.values()
    ]

    assert [value for value in values if re.search(r"^\W*[\w-]*\d,\d+\W*$", str(value))] == []


@pytest.fixture(scope="module")
def members_code():
    """Each node of the Python that words things for members, with its file."""
    files = (*ROOT.glob("groups/**/*.py"), *ROOT.glob("recommender/**/*.py"))
    return [
        (path, node)
        for file in files
        if is_for_members(path := file.relative_to(ROOT).as_posix())
        for node in ast.walk(ast.parse(file.read_text("utf-8")))
    ]


def test_no_message_is_inside_an_f_string_where_gettext_would_miss_it(members_code):
    hidden = [
        f"{path}:{text.lineno}"
        for path, text in members_code
        if isinstance(text, ast.JoinedStr)
        for call in ast.walk(text)
        if isinstance(call, ast.Call) and re.fullmatch(r"_|\w*gettext\w*", ast.unparse(call.func))
    ]

    assert hidden == []


def test_no_error_that_a_member_can_meet_is_raised_in_plain_english(members_code):
    def is_a_sentence(node):
        parts = node.values if isinstance(node, ast.JoinedStr) else [node]
        written = "".join(str(part.value) for part in parts if isinstance(part, ast.Constant))
        return " " in written and any(map(str.isalpha, written))

    untranslated = [
        f"{path}:{call.lineno}"
        for path, call in members_code
        if not path.startswith(("recommender/engine", "recommender/evaluation"))
        if isinstance(call, ast.Call) and ast.unparse(call.func).endswith("Error")
        if any(map(is_a_sentence, call.args))
    ]

    assert untranslated == []


@pytest.mark.django_db
def test_a_table_that_cannot_be_read_is_refused_in_spanish():
    page = soup(spanish("Ana").post("/table/", {"cells": 'Piso,Precio\n"Ático,900'}).content)

    assert texts(page, ".error") == ["La fila 2 tiene unas comillas sin cerrar o una celda enorme."]
