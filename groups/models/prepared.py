"""Queries that are compiled once, for the few that every tap runs.

Building and compiling a queryset takes several times as long as running it.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection
from django.db.models import Expression, Model, QuerySet

M = TypeVar("M", bound=Model)


class Blank(Expression):
    """Stands for a number or string that is given by name when the query is run."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.name = name

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return "%s", [self]


class Prepared:
    """Decorates a function that returns a `values_list` with blanks in it."""

    def __init__(self, build: Callable[[], QuerySet[Any, Any]]) -> None:
        self._build = build

    def __call__(self, **blanks: int | str) -> list[Sequence[Any]]:
        compiler, sql, params, converters = self._compiled
        with connection.cursor() as cursor:
            cursor.execute(sql, [blanks[p.name] if isinstance(p, Blank) else p for p in params])
            return list(compiler.apply_converters(cursor.fetchall(), converters))

    @cached_property
    def _compiled(self) -> tuple[Any, str, Sequence[Any], Any]:
        compiler = self._build().query.get_compiler(DEFAULT_DB_ALIAS)
        sql, params = compiler.as_sql()
        return compiler, sql, params, compiler.get_converters([c for c, *_ in compiler.select])


def columns(model: type[Model], through: str = "") -> list[str]:
    """All of a model's, for `values_list`."""
    return [through + field.attname for field in model._meta.concrete_fields]


def next_instance(model: type[M], row: Iterator[Any]) -> M:
    """Take a model's `columns` from the front of a row."""
    names = columns(model)
    return model.from_db(DEFAULT_DB_ALIAS, names, list(islice(row, len(names))))
