"""Many rows at a time."""

import json
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, TypeVar

from django.db import connection, models
from django.db.models.expressions import RawSQL

Item = TypeVar("Item")


def batched(items: Iterable[Item], size: int = 900) -> Iterator[list[Item]]:
    """The items in lists that are short enough to be one query's parameters."""
    remaining = iter(items)
    while batch := list(islice(remaining, size)):
        yield batch


def listed(ids: Iterable[int]) -> RawSQL:
    """For `__in`: any number of ids as one parameter, where batches would lose an order."""
    if connection.vendor == "postgresql":
        return RawSQL("SELECT unnest(%s::bigint[])", [list(ids)])
    return RawSQL("SELECT value FROM json_each(%s)", [json.dumps(list(ids))])


def update_rows(
    model: type[models.Model], columns: Sequence[str], rows: Iterable[Sequence[Any]]
) -> None:
    """Set columns row by row. A row is its values, then its id.

    `bulk_update` builds an expression for each value, which costs far more than the write.
    """
    quote = connection.ops.quote_name
    assignments = ", ".join(f"{quote(column)} = %s" for column in columns)
    _for_each(rows, f"UPDATE {quote(model._meta.db_table)} SET {assignments} WHERE id = %s")


def insert_rows(
    model: type[models.Model], columns: Sequence[str], rows: Iterable[Sequence[Any]]
) -> None:
    """For rows so small that making an object of each would cost more than the write."""
    quote = connection.ops.quote_name
    names, marks = ", ".join(map(quote, columns)), ", ".join(["%s"] * len(columns))
    _for_each(rows, f"INSERT INTO {quote(model._meta.db_table)} ({names}) VALUES ({marks})")


def _for_each(rows: Iterable[Sequence[Any]], statement: str) -> None:
    with connection.cursor() as cursor:
        cursor.executemany(statement, list(rows))
