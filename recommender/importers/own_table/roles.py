"""What each column is for, as guessed from its header and its cells."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from statistics import mean
from zlib import crc32

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from recommender.amounts.currencies import split_currency
from recommender.amounts.days import are_days
from recommender.importers.own_table import cells
from recommender.importers.own_table.amounts import Cell, conversion, is_unknown, parse_cell
from recommender.importers.own_table.doubts import without_aside
from recommender.tables.reader import Table

_NAME = re.compile(r"(name|title|option|nombre|título|titulo|opción|opcion)s?", re.IGNORECASE)
_ROW_NUMBER = re.compile(r"#|no\.?|nr\.?|id", re.IGNORECASE)
_NOTE = re.compile(
    r"\b(note|comment|description|remark|address|pitch|nota|comentario|descripci[oó]n|direcci[oó]n)"
    r"(e?s)?\b",
    re.IGNORECASE,
)
_ASIDE = re.compile(
    r"\b(cuisine|category|type|kind|genre|who|by|why|pros|cons|cocina|categoría|tipo|género|quién)\b",
    re.IGNORECASE,
)
_REGION = re.compile(
    r"city|town|area|district|neighbou?rhood|region|country|ciudad|zona|barrio|región|país",
    re.IGNORECASE,
)
_VENUE = re.compile(
    r"\b(hotel|hostel|accommodation|lodging|restaurant|venue|campsite|property"
    r"|alojamiento|hostal|restaurante)(e?s)?\b",
    re.IGNORECASE,
)
_ADDRESS = re.compile(r"\b(address|street|direcci[oó]n|calle|adresse)\b", re.IGNORECASE)
PRICE = re.compile(
    r"\b(price|cost|rent|fee|fare|budget|deposit|precio|coste|costo|alquiler|tarifa|presupuesto"
    r"|importe|fianza|preis|prix|prezzo|preço)s?\b",
    re.IGNORECASE,
)
_YEAR = re.compile(
    r"\b(year|built|released|published|vintage|opened|founded|año|ano|jahr|année)s?\b",
    re.IGNORECASE,
)
_SIZE = re.compile(
    r"[(\[]|\b(size|area|sq|ft|m2|km|height|altitude|weight|calories)", re.IGNORECASE
)
_CODE = re.compile(
    r"\b(zip|post ?code|postal|pin ?code|phone|tel|tel[eé]fono|c[oó]digo|cp)\b", re.IGNORECASE
)
_LENGTH = re.compile(r"duration|length|hours|runtime|duraci[oó]n|horas", re.IGNORECASE)
_PADDED = re.compile(r"0\d[\d.]")
# "1:30" is far likelier to be a length.
_TIME_OF_DAY = re.compile(r"(0?[5-9]|1\d|2[0-3]):\d\d|.*\d ?[ap]\.?m\b", re.IGNORECASE)
# A column whose cells are longer than this, on average, is prose.
_PROSE_LENGTH = 30
# One "ask the owner" among prices is pointed out, and does not turn them all into names.
_ENOUGH = 0.6
# Reading a cell is slow, so only so many columns and cells can be in use.
MOST_USED, MOST_USED_CELLS = 30, 20_000
# Of a table that has more than can be used, these many are picked to begin with.
FIRST_PICKED = 8


class Role(models.TextChoices):
    NAME = "name", _("The name")
    PRICE = "price", _("A price")
    NUMBER = "number", _("A number")
    RANGE = "range", _("A range, such as 2-4")
    YEAR = "year", _("A year")
    CHOICE = "choice", _("A category")
    TAGS = "tags", _("Several tags")
    YES_NO = "yes-no", _("Yes or no")
    LINK = "link", _("A link")
    ADDRESS = "address", _("An address")
    NOTE = "note", _("A note")
    DROPPED = "dropped", _("Leave it out")


_WORDY = (Role.CHOICE, Role.TAGS, Role.NOTE, Role.ADDRESS)


def field_for_role(table: Table, column: int) -> str:
    """Named after its header, a choice cannot land on another column once the cells are edited."""
    return f"role-{column}-{crc32(table.header[column].encode()):x}"


def most_used(table: Table) -> int:
    return min(MOST_USED, MOST_USED_CELLS // max(len(table.rows), 1))


def _picked(table: Table) -> list[int]:
    """Of a wide table: names, prices and words, then the first others that tell rows apart."""
    columns = [column for column in range(len(table.header)) if any(table.texts(column))]
    if len(columns) <= most_used(table):
        return columns
    telling = [column for column in columns if len(set(table.texts(column))) > 1]

    def promise(column: int) -> tuple[bool, ...]:
        header, first = table.header[column], next(filter(None, table.texts(column)))
        return bool(_NAME.fullmatch(header)), bool(PRICE.search(header)), first[0].isalpha()

    telling.sort(key=promise, reverse=True)
    return telling[:FIRST_PICKED]


def guess_roles(table: Table) -> list[Role]:
    picked, columns = _picked(table), range(len(table.header))
    roles = [guess_role(table, c) if c in picked else Role.DROPPED for c in columns]
    filled = [column for column, role in enumerate(roles) if role != Role.DROPPED] or [0]
    has_venues = any(_VENUE.search(table.header[c]) and roles[c] in _WORDY for c in filled)

    def fitness_as_name(column: int) -> tuple[bool, ...]:
        texts = table.texts(column)
        # The first column may well hold "12 High Street", which looks like a number.
        leads = column == filled[0] and any(map(str.isalpha, "".join(texts)))
        is_wordy = roles[column] in _WORDY and not _CODE.search(table.header[column])
        describes = _describes_the_options(table.header[column], texts, has_venues=has_venues)
        return (
            bool(_NAME.fullmatch(table.header[column])),
            is_wordy or (leads and roles[column] in (Role.NUMBER, Role.RANGE)),
            len({text for text in texts if not is_unknown(text)}) >= _ENOUGH * len(texts),
            not describes or (leads and roles[column] == Role.ADDRESS and not has_venues),
            leads or (all(texts) and roles[column] == Role.CHOICE),
        )

    roles[max(filled, key=fitness_as_name)] = Role.NAME
    return roles


def _describes_the_options(header: str, texts: list[str], *, has_venues: bool) -> bool:
    """Cities can be the options themselves, unless one comes twice or they stand beside hotels."""
    is_grouping = _REGION.fullmatch(header) and (has_venues or len(set(texts)) < len(texts))
    return bool(is_grouping or _NOTE.search(header) or _ASIDE.search(header))


def guess_role(table: Table, column: int) -> Role:
    header = table.header[column]
    texts = [text for text in table.texts(column) if not is_unknown(text)]

    def mostly(test: Callable[[str], object]) -> bool:
        return sum(bool(test(text)) for text in texts) >= _ENOUGH * len(texts)

    may_count_rows = _ROW_NUMBER.fullmatch(header) if header else column == 0
    if not texts or (may_count_rows and mostly(str.isdigit)):
        return Role.DROPPED
    if mostly(cells.is_link):
        return Role.LINK
    if mostly(lambda text: cells.is_yes_or_no(without_aside(text))):
        return Role.YES_NO
    if _ADDRESS.search(header) and not mostly(lambda text: "@" in text):
        return Role.ADDRESS
    cells_read = _read_unless_mostly_words(texts)
    if len(cells_read) >= _ENOUGH * len(texts):
        if not is_priced(header, cells_read) and _only_look_like_amounts(header, _usual(texts)):
            return Role.CHOICE
        if _share_a_unit(cells_read):
            return _role_of_numbers(header, cells_read)
        return Role.NOTE
    starts_with_numbers = mostly(lambda text: re.match(r"\d+\w? \w+ \w", text))
    return Role.NOTE if _NOTE.search(header) or starts_with_numbers else _role_of_words(texts)


def _read_unless_mostly_words(texts: list[str]) -> list[Cell]:
    read = []
    for tried, text in enumerate(texts, start=1):
        if cell := parse_cell(without_aside(text)):
            read.append(cell)
        elif len(texts) - (tried - len(read)) < _ENOUGH * len(texts):
            break
    return read


def _usual(texts: list[str]) -> list[str]:
    """Without the odd ones, if most are written alike. One "3/2" among bedrooms is asked about."""
    shapes = [re.sub(r"\d+(?:[.,]\d+)*", "0", text) for text in texts]
    [(commonest, uses)] = Counter(shapes).most_common(1)
    if uses < _ENOUGH * len(texts):
        return texts
    return [text for text, shape in zip(texts, shapes, strict=True) if shape == commonest]


def _only_look_like_amounts(header: str, texts: list[str]) -> bool:
    """Codes, days, times of day and pairs such as "2/1" stay as typed, unless their owner says."""
    are_times = any(map(_TIME_OF_DAY.match, texts)) and not _LENGTH.search(header)
    seconds = {found[1] for text in texts if (found := re.search(r"\d ?/ ?(\d+)", text))}
    are_pairs = len(seconds) > 1 or bool(seconds and re.search(r"/ ?[^\W\d]", header))
    are_codes = bool(_CODE.search(header)) or any(map(_PADDED.match, texts))
    return are_codes or are_days(header, texts) or are_times or are_pairs


def _share_a_unit(read: list[Cell]) -> bool:
    """ "22 Broadway" and "5 Strand" do not. Units that we know are pointed out if they clash."""
    units = [cell.unit for cell in read if cell.unit and not cell.currency]
    names = [unit for unit in units if unit.istitle()]
    return len(names) < 2 or all(conversion(unit, names[0]) for unit in names)


def _role_of_numbers(header: str, read: list[Cell]) -> Role:
    if any(cell.low for cell in read):
        return Role.RANGE
    if is_priced(header, read) and not all(cell.unit == "%" for cell in read):
        return Role.PRICE
    numbers = [int(cell.digits) for cell in read if cell.digits.isdecimal() and not cell.unit]
    is_named = _YEAR.search(header)
    years = range(1000, 3000) if is_named else range(1900, timezone.now().year + 10)
    are_years = len(numbers) == len(read) and all(number in years for number in numbers)
    return Role.YEAR if are_years and (is_named or not _SIZE.search(header)) else Role.NUMBER


def is_priced(header: str, read: Iterable[Cell | None]) -> bool:
    has_currency = split_currency(header)[0] or any(cell and cell.currency for cell in read)
    return bool(has_currency or PRICE.search(header))


def _role_of_words(texts: list[str]) -> Role:
    lists = cells.split_tags(texts)
    lengths = [len(name) for names in lists for name in names] or [0]
    if mean(lengths) > _PROSE_LENGTH or max(lengths) > cells.MAX_NAME:
        return Role.NOTE
    return Role.TAGS if any(len(names) > 1 for names in lists) else Role.CHOICE
