"""Changing a table without a spreadsheet."""

from dataclasses import replace

import numpy as np

from bvstudio.data.builtin import BUILTINS
from bvstudio.data.column_formula import evaluate, meets
from bvstudio.data.roles import number_target, roles_of, with_roles
from bvstudio.data.table import MAX_COLUMNS, Column, Role, Table
from bvstudio.engine.basics import Ints, stream
from bvstudio.notices import Notice, UserError
from bvstudio.text import N_, shorten, spans, tr


def own_copy(table: Table) -> Table:
    """A built-in table as the user's own, which alone can be shaped. Its y becomes the target."""
    if not table.builtin:
        return table
    entry = BUILTINS.get(table.name)
    y = table.names("number")[1:2] if entry and "regression" in entry.uses else []
    return with_roles(replace(table, builtin=False), dict.fromkeys(y, "target"))


def renamed(table: Table, old: str, new: str) -> Table:
    source = table.column(table.spelling(old))
    if new.strip() == source.name:
        return table
    new = _free_name(table, new)
    columns = tuple(replace(c, name=new) if c is source else c for c in table.columns)
    roles = {new if name == source.name else name: role for name, role in roles_of(table).items()}
    return replace(table, columns=columns, roles=roles)


def with_formula(table: Table, name: str, formula: str) -> Table:
    """With a last column more. Unnamed, it is called by its formula."""
    values, sources = evaluate(table, formula)
    name = _free_name(table, name.strip() or formula)
    if len(table.columns) >= MAX_COLUMNS:
        raise UserError(tr("A table holds at most {most} columns.", most=MAX_COLUMNS))
    undefined = np.isnan(values)
    if undefined.all():
        raise UserError(tr("The formula has a value in no row."))
    for source in sources:
        undefined &= ~np.isnan(table.column(source).values)
    notices = table.notices
    if undefined.any():
        template = N_("“{name}” is undefined, and so missing, in these rows: {rows}.")
        rows = spans(np.flatnonzero(undefined) + 1)
        notices += (Notice("formula_undefined", template, name=shorten(name), rows=rows),)
    return replace(
        table,
        columns=(*table.columns, Column.of_numbers(name, values)),
        roles=_roles_beside(table, name, sources),
        notices=notices,
    )


def _roles_beside(table: Table, name: str, sources: list[str]) -> dict[str, Role]:
    """A column made from what is predicted takes its place, or each would give the other away."""
    roles: dict[str, Role] = {**roles_of(table), name: "input"}
    predicted = number_target(table)
    for source in sources:
        if roles[source] == "target" or (predicted and sources == [predicted.name]):
            roles |= {name: roles[source], source: "ignored"}
    return roles


def rows_where(table: Table, condition: str) -> Table:
    rows = np.flatnonzero(meets(table, condition) == 1)
    if not len(rows):
        raise UserError(tr("No row meets “{condition}”.", condition=shorten(condition, 80)))
    return _with_rows(table, rows)


def sampled(table: Table, count: int, seed: int) -> Table:
    """That many rows, drawn without replacement and kept in their order."""
    if not 1 <= count <= table.rows:
        raise UserError(tr("A sample of this table holds from 1 to {most} rows.", most=table.rows))
    return _with_rows(table, np.sort(stream(seed, "table sample").permutation(table.rows)[:count]))


def _with_rows(table: Table, rows: Ints) -> Table:
    if len(rows) == table.rows:
        return table
    columns = tuple(_cut(column, rows) for column in table.columns)
    return replace(with_roles(table), columns=columns)


def _cut(column: Column, rows: Ints) -> Column:
    values = column.values[rows]
    if column.kind != "text":
        return replace(column, values=values, written=column.written and _cut(column.written, rows))
    present = ~np.isnan(values)
    kept, values[present] = np.unique(values[present], return_inverse=True)
    return replace(column, values=values, levels=tuple(column.levels[int(k)] for k in kept))


def _free_name(table: Table, name: str) -> str:
    # A name that is not UTF-8 could be written to no lesson or figure.
    name = " ".join(name.encode(errors="replace").decode().split())
    if not name:
        raise UserError(tr("A column needs a name."))
    if name in table.names():
        raise UserError(tr("The table has a column “{name}” already.", name=shorten(name)))
    return name
