import pytest
from django.core.exceptions import ValidationError

from groups.options.pasting import Proposal, read_proposals, remark_on_layout

LINK = "https://example.org/menu"


@pytest.mark.parametrize(
    "text",
    [
        "Pizza\nSushi",
        "\ufeffPizza\r\n\r\n  Sushi  \r\n",
        "- Pizza\n- Sushi",
        "• Pizza\n•Sushi",
        "1. Pizza\n2) Sushi",
        "- [ ] Pizza\n- [x] Sushi",
        "Pizza,\nSushi,",
        "Pizza\t\t\n\t\nSushi\t",
    ],
)
def test_a_list_reads_the_same_however_it_was_pasted(text):
    assert read_proposals(text) == [Proposal("Pizza"), Proposal("Sushi")]


@pytest.mark.parametrize(
    "text",
    [
        f"Pizza {LINK}",
        f"Pizza - {LINK}",
        f"Pizza: {LINK}.",
        f"Pizza\t{LINK}",
        f"Pizza ({LINK})",
        f"Pizza <{LINK}>",
        f"[Pizza]({LINK})",
        f"{LINK} Pizza",
        f"Pizza\n{LINK}",
    ],
)
def test_a_link_is_found_wherever_people_put_it(text):
    assert read_proposals(text) == [Proposal("Pizza", LINK)]


@pytest.mark.parametrize(
    "title", ["1917", "12 Angry Men", "3.5 stars", "Fish, chips", "(500) Days"]
)
def test_titles_that_look_like_list_marks_are_left_alone(title):
    assert read_proposals(title) == [Proposal(title)]


def test_bare_links_stay_apart_and_are_named_after_their_address():
    assert read_proposals("www.example.org/flat?id=1\nwww.example.org/flat?id=2") == [
        Proposal(f"example.org/flat?id={n}", f"https://www.example.org/flat?id={n}") for n in (1, 2)
    ]


@pytest.mark.parametrize(("text", "words"), [("x" * 121, "Line 2 is over"), ("http://[", "line 2")])
def test_a_fault_names_its_line(text, words):
    with pytest.raises(ValidationError, match=words):
        read_proposals(f"Pizza\n{text}")


@pytest.mark.parametrize(
    "titles",
    [
        ["A+", "A-", "A"],
        ["10", "-10"],
        ["5. March", "6. March"],
        ["1. May", "2. May"],
        ["7. Heaven"],
        ["Rocky 1. or 2. maybe"],
    ],
)
def test_signs_and_numbers_that_belong_to_a_name_stay(titles):
    assert read_proposals("\n".join(titles)) == list(map(Proposal, titles))


@pytest.mark.parametrize(
    "text",
    [
        "# Dinner\n\n## Near\n1. Pizza\n\n## Far\n1. **Sushi**\n---",
        "Near:\n- Pizza\nFar:\n- Sushi",
        "**Near**\nPizza\n\n**Far**\nSushi",
    ],
)
def test_headings_are_no_options_and_are_named(text):
    assert read_proposals(text) == [Proposal("Pizza"), Proposal("Sushi")]
    assert remark_on_layout(text).endswith("Near and Far.")


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("Near\n    • Pizza\n    • Sushi\nFar\n\t• Tacos", "Near and Far"),
        ("- Pizza\n  - book ahead\n- Sushi", "Pizza"),
        ("☐ Pizza\n☑ Sushi\n- [x] Tacos", "Sushi and Tacos"),
        ("Pizza\n~Sushi~ shut", "~Sushi~ shut"),
        ("✓ Pizza\n✓ Sushi", ""),
        ("- Pizza\n- Sushi\n- Pizza", "Pizza"),
        ("Pizza hut\nSushi\n**pizza  Hut**", "Pizza hut"),
        (f"Flat {LINK}\nFlat - {LINK}2", "Flat"),
        (f" 9. Pizza\n    {LINK}\n10. Sushi ~20 min ~€9", ""),
    ],
)
def test_a_line_that_is_kept_but_may_be_no_option_is_named(text, named):
    assert remark_on_layout(text).rpartition(": ")[2].removesuffix(".") == named


@pytest.mark.parametrize("text", ["1) Pizza 2) Sushi 3) Tacos", "1. Pizza, 2. Sushi, 3. Tacos"])
def test_a_numbered_list_may_stand_on_one_line(text):
    assert read_proposals(text) == [Proposal("Pizza"), Proposal("Sushi"), Proposal("Tacos")]
