"""Shortcuts through the ORM, above all querysets whose SQL is built once, for the few that every save runs.

Building SQL is nine tenths of what such a query costs. This is the one module that reaches inside Django's ORM, and its
tests compare it with the ordinary way on both databases.
"""

from collections.abc import Iterable, Sequence
from functools import cache, cached_property, lru_cache
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection, models
from django.db.models import query, sql
from django.db.models.base import ModelState

Row = TypeVar("Row", bound=models.Model)


class Blank(models.Expression):
    """Stands in a queryset for a value that is given, under this name, each time that it runs."""

    def __init__(self, name: str, kind: "type[models.Field[Any, Any]]" = models.BigIntegerField) -> None:
        super().__init__(kind())
        self.name = name

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        return "%s", [self]


class Prepared(Generic[Row]):
    """Calling it gives the model instances, with whatever the queryset names in `select_related`."""

    def __init__(self, queryset: models.QuerySet[Row]) -> None:
        self._queryset = queryset

    def __call__(self, **values: object) -> list[Row]:
        compiler, statement, converters, related = self._compiled
        with connection.cursor() as cursor:
            cursor.execute(*_filled_in(statement, values))
            rows = cursor.fetchall()
        model, found = self._queryset.model, []
        names = [field.attname for field in model._meta.concrete_fields]
        for row in compiler.apply_converters(rows, converters):
            found.append(instance := model.from_db(connection.alias, names, row[: len(names)]))
            for each in related:
                each.populate(row, instance)
        return found

    def first(self, **values: object) -> Row | None:
        return next(iter(self(**values)), None)

    @cached_property
    def _compiled(self) -> tuple[Any, tuple[str, Sequence[object]], Any, list[Any]]:
        compiler: Any = self._queryset.query.clone().get_compiler(connection.alias)
        statement = compiler.as_sql()
        converters = compiler.get_converters([column for column, _sql, _alias in compiler.select])
        related = query.get_related_populators(compiler.klass_info, compiler.select, connection.alias)  # type: ignore[call-arg]
        return compiler, statement, converters, related


class PreparedRows:
    """For a `values_list`. Calling it gives the rows as the database has them, so only keys and text can be relied on.

    Anything else, such as a time, is good only for comparing with what an earlier call gave.
    """

    def __init__(self, queryset: models.QuerySet[Any, Any]) -> None:
        self._queryset = queryset

    def __call__(self, **values: object) -> list[tuple[Any, ...]]:
        with connection.cursor() as cursor:
            cursor.execute(*_filled_in(self._statement, values))
            return list(cursor.fetchall())

    @cached_property
    def _statement(self) -> tuple[str, Sequence[object]]:
        text, parameters = self._queryset.query.clone().get_compiler(connection.alias).as_sql()
        return text, parameters


class PreparedUpdate:
    """Calling it gives the number of rows changed."""

    def __init__(self, queryset: models.QuerySet[Any], **changes: object) -> None:
        self._queryset, self._changes = queryset, changes

    def __call__(self, **values: object) -> int:
        with connection.cursor() as cursor:
            cursor.execute(*_filled_in(self._statement, values))
            return int(cursor.rowcount)

    @cached_property
    def _statement(self) -> tuple[str, Sequence[object]]:
        update: Any = self._queryset.order_by().query.chain(sql.UpdateQuery)
        update.add_update_values(self._changes)
        text, parameters = update.get_compiler(connection.alias).as_sql()
        return text, parameters


def insert_each(rows: Sequence[models.Model]) -> None:
    """What `bulk_create` does, in a third of the time, but the instances are not told their keys."""
    if rows:
        table, quoted = rows[0]._meta.db_table, connection.ops.quote_name
        fields = [field for field in rows[0]._meta.concrete_fields if not field.primary_key]
        columns, blanks = ", ".join(quoted(str(field.column)) for field in fields), ", ".join(["%s"] * len(fields))
        _for_each(rows, f"INSERT INTO {quoted(table)} ({columns}) VALUES ({blanks})", fields)


def update_each(rows: Sequence[models.Model], names: Sequence[str]) -> None:
    """What `bulk_update` does, without the CASE that takes it so long to build."""
    if rows:
        meta, quoted = rows[0]._meta, connection.ops.quote_name
        fields: list[Any] = [meta.get_field(name) for name in names]
        changes = ", ".join(f"{quoted(field.column)} = %s" for field in fields)
        _for_each(rows, f"UPDATE {quoted(meta.db_table)} SET {changes} WHERE id = %s", [*fields, meta.pk])


def _for_each(rows: Sequence[models.Model], statement: str, fields: Sequence[Any]) -> None:
    with connection.cursor() as cursor:
        values = [[field.get_db_prep_save(getattr(row, field.attname), cursor.db) for field in fields] for row in rows]
        cursor.executemany(statement, values)


def in_thousands(queryset: models.QuerySet[Row], related: str, *, is_shared: bool = False) -> list[Row]:
    """What `select_related` gives, made as unpickling makes them: several times as fast, and with no signal.

    Shared instances are used again while their rows stay the same. Only their columns and `related` may be read.
    """
    ours, theirs = _columns(queryset.model, related)
    rows = queryset.values_list(*ours, *(f"{related}__{name}" for name in theirs))
    make: Any = _shared if is_shared else _with_related
    return [make(queryset.model, related, row) for row in rows]


@cache
def _columns(model: type[models.Model], related: str) -> tuple[list[str], list[str]]:
    other: Any = model._meta.get_field(related).related_model
    return [each.attname for each in model._meta.concrete_fields], [
        each.attname for each in other._meta.concrete_fields
    ]


def _with_related(model: type[Row], related: str, row: tuple[object, ...]) -> Row:
    key: Any = model._meta.get_field(related)
    ours, theirs = _columns(model, related)
    instance = _stored(model, zip(ours, row, strict=False))
    if vars(instance)[key.attname] is not None:
        key.set_cached_value(instance, _stored(key.related_model, zip(theirs, row[len(ours) :], strict=True)))
    return instance


# Room for the largest event twice over. Making so many objects anew would set off the garbage collector.
_shared = lru_cache(maxsize=4096)(_with_related)


def _stored(model: type[Row], values: Iterable[tuple[str, object]]) -> Row:
    instance = model.__new__(model)
    vars(instance).update(values, _state=ModelState())
    instance._state.adding, instance._state.db = False, DEFAULT_DB_ALIAS
    return instance


def attach(owner: models.Model, name: str, rows: Sequence[models.Model]) -> None:
    """Make `owner.NAME.all()` give these rows, as `prefetch_related` would."""
    manager = getattr(owner, name)
    for row in rows:
        manager.field.set_cached_value(row, owner)
    fetched = manager.get_queryset()
    fetched._result_cache, fetched._prefetch_done = list(rows), True
    vars(owner).setdefault("_prefetched_objects_cache", {})[name] = fetched


def _filled_in(statement: tuple[str, Sequence[object]], values: dict[str, object]) -> tuple[str, list[Any]]:
    text, parameters = statement
    return text, [
        each.output_field.get_db_prep_value(values[each.name], connection) if isinstance(each, Blank) else each
        for each in parameters
    ]
