"""The article's table method: greedy passes, each cleared by a stored emitter."""

from tetrisprinter.convert.job import Job
from tetrisprinter.convert.rows import Wanted, add_emitting, print_rows
from tetrisprinter.game import Drop, Plan
from tetrisprinter.search.tables import Tables
from tetrisprinter.sprite.model import Sprite


def plan_for(sprite: Sprite, job: Job) -> Plan:
    tables = Tables()
    return print_rows(sprite, job, "table", tables, lambda wanted, *_: table_pass(wanted, tables))


def table_pass(wanted: Wanted, tables: Tables) -> list[Drop]:
    first = add_emitting(wanted)
    return first + tables.emitter(tuple(sorted(drop.left for drop in first)))
