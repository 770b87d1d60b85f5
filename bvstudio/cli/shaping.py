"""The flags that shape a table and set its roles."""

import argparse
import re
from functools import partial

from bvstudio.data.roles import roles_of, with_roles
from bvstudio.data.shaping import own_copy, renamed, rows_where, sampled, with_formula
from bvstudio.data.table import Role, Table
from bvstudio.data.world import Data
from bvstudio.demos.core.demo import MAX_SEED
from bvstudio.notices import UserError
from bvstudio.text import shorten, tr


def add_shaping(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group(tr("shaping the table, in the order given"))
    for flag, metavar, help in (
        ("rename", "OLD=NEW", tr("rename a column")),
        ("add", "NAME=FORMULA", tr("add a column, such as LogSalary=log(Salary)")),
        ("where", "CONDITION", tr("keep the rows that meet it, such as age > 30 and kind = a")),
        ("sample", "N[,SEED]", tr("keep N rows at random; the seed is 1 unless given")),
        ("target", "NAME", tr("the column to predict")),
        ("inputs", "NAMES", tr("the only inputs, comma-separated")),
        ("ignore", "NAMES", tr("columns that no demo takes by itself, comma-separated")),
    ):
        group.add_argument(
            f"--{flag}",
            dest="shaping",
            action="append",
            type=partial(_flagged, flag),
            metavar=metavar,
            help=help,
        )


def _flagged(flag: str, text: str) -> tuple[str, str]:
    return flag, text


def shaped(data: Data, args: argparse.Namespace) -> Data:
    for flag, text in getattr(args, "shaping", None) or ():
        if not isinstance(data, Table):
            raise UserError(tr("--{flag} needs a table. Name one with --data.", flag=flag))
        try:
            data = _shaped(own_copy(data), flag, text)
        except UserError as error:
            raise UserError(f"--{flag}: {error}") from error
    return data


def _shaped(table: Table, flag: str, text: str) -> Table:
    match flag:
        case "rename":
            old, equals, new = text.rpartition("=")
            if not equals:
                raise UserError(tr("Write OLD=NEW, not “{text}”.", text=shorten(text)))
            return renamed(table, old, new)
        case "add":
            # The = of >=, != or == names nothing.
            named = re.fullmatch(r"([^=]*[^=<>!])=(?!=)(.*)", text, re.S)
            return with_formula(table, *(named.groups() if named else ("", text)))
        case "where":
            return rows_where(table, text)
        case "sample":
            numbers = re.fullmatch(r"\s*([0-9]{1,9})\s*(?:,\s*([1-9][0-9]{0,5}|0)\s*)?", text)
            if not numbers:
                message = tr(
                    "Write a number of rows, and perhaps a seed up to {most}, as in 50 or 50,7.",
                    most=MAX_SEED,
                )
                raise UserError(message)
            return sampled(table, int(numbers[1]), int(numbers[2] or 1))
        case "target":
            return with_roles(table, {text: "target"})
    whole = table.spelling(text) in table.names()
    names = [table.spelling(n.strip()) for n in ([text] if whole else re.split("[,，]", text))]
    if flag == "ignore":
        return with_roles(table, dict.fromkeys(names, "ignored"))
    others: dict[str, Role] = {n: "ignored" for n, r in roles_of(table).items() if r == "input"}
    return with_roles(table, others | dict.fromkeys(names, "input"))
