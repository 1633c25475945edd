"""The words that members read. `make messages` brings every translation up to date with them."""

import ast
import csv
import os
import re
from pathlib import Path

import django
import polib
from django.utils.translation.template import templatize

ROOT = Path(__file__).parent.parent
TRANSLATIONS = sorted(ROOT.glob("groups/locale/*/LC_MESSAGES/django.po"))
# Only an operator reads these, and they stay English.
OPERATORS = re.compile(
    r".*/(admin|management|migrations|setup|movielens|models/site)\b"
    r"|recommender/(apps|learning/(compare|jobs|metric_labels)|models|tmdb/|negotiation/validators"
    r"|importers/(answer_sheets|viewers|catalogue/|rating_files))"
)
FIELDS = {
    "_": ("msgid",),
    "gettext": ("msgid",),
    "ngettext": ("msgid", "msgid_plural"),
    "pgettext": ("msgctxt", "msgid"),
    "npgettext": ("msgctxt", "msgid", "msgid_plural"),
}
STRING = r"""u?(?:'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")"""
CALL = re.compile(rf"\b(?:n?p?gettext|_)\({STRING}(?:, {STRING})*")
CATALOGUE_FIELDS = ("name", "noun", "noun_plural", "invitation", "question", "seen_label")
TABLE_NOUNS = ("option", "options")
ATTRIBUTE_FIELDS = ("label", "unit", "less_word", "more_word", "phrase", "drawback")


def members_messages():
    found = {}
    for path, fields in (*_in_source(), *_in_starters()):
        entry = polib.POEntry(**fields, occurrences=[(path, "")])
        if entry.msgid_plural:
            entry.msgstr_plural = {0: "", 1: ""}
        found.setdefault(entry.msgid_with_context, entry)
    return list(found.values())


def _in_source():
    for pattern in (
        "groups/**/*.py",
        "recommender/**/*.py",
        "templates/**/*.html",
        "config/http/body_limit.py",
    ):
        for file in sorted(ROOT.glob(pattern)):
            path, code = file.relative_to(ROOT).as_posix(), file.read_text("utf-8")
            if OPERATORS.match(path):
                continue
            if file.suffix == ".html":
                code = "\n".join(f"{call})" for call in CALL.findall(templatize(code)))
            yield from ((path, fields) for fields in _calls(code))


def _calls(code):
    calls = (node for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        names = FIELDS.get(getattr(call.func, "id", "").removesuffix("_lazy"), ())
        given = dict(zip(names, call.args, strict=False))
        if given and all(isinstance(argument, ast.Constant) for argument in given.values()):
            yield {name: argument.value for name, argument in given.items()}


def _in_starters():
    from recommender.catalogue.translating import CONTEXT  # noqa: PLC0415
    from recommender.starter import FOLDER, starters  # noqa: PLC0415 (needs the apps loaded)

    for catalogue, attributes, *_ in starters():
        file = FOLDER / f"{catalogue.slug}.csv"
        rows = list(csv.DictReader(file.read_text("utf-8").splitlines()))
        words = [*TABLE_NOUNS, *(getattr(catalogue, field) for field in CATALOGUE_FIELDS)]
        for attribute in attributes:
            words += _words_of(attribute, catalogue, rows)
        path = file.relative_to(ROOT).as_posix()
        yield from ((path, {"msgctxt": CONTEXT, "msgid": word}) for word in words if word)


def _words_of(attribute, catalogue, rows):
    yield from (getattr(attribute, field) for field in ATTRIBUTE_FIELDS)
    yield from (limit.get("word") for limit in attribute.usual_limits)
    if attribute.shapes_taste and attribute.less_word:
        yield from (
            f"{w} {catalogue.noun_plural}" for w in (attribute.less_word, attribute.more_word)
        )
    if attribute.kind in ("choice", "tags") and attribute.key not in ("director", "cast"):
        cells = (row[attribute.key] for row in rows)
        names = sorted({name.strip() for cell in cells for name in re.split("[|;]", cell)})
        yield from names
        if attribute.kind == "tags":
            yield from (attribute.phrase.replace("{value}", name) for name in names if name)


def refresh(path):
    """Add new messages, drop those that have gone, and compile. Return the untranslated."""
    translation = polib.pofile(path, wrapwidth=0)
    known = {entry.msgid_with_context: entry for entry in translation}
    translation[:] = members_messages()
    for entry in translation:
        old = known.get(entry.msgid_with_context)
        if old and old.msgid_plural == entry.msgid_plural:
            entry.msgstr, entry.msgstr_plural = old.msgstr, old.msgstr_plural
    translation.save()
    translation.save_as_mofile(path.with_suffix(".mo"))
    return translation.untranslated_entries()


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    for path in TRANSLATIONS:
        for entry in refresh(path):
            print(f"{path.parts[-3]} lacks: {entry.msgid}")  # noqa: T201
