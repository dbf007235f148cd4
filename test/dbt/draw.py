"""Draws random requests that MetricFlow can answer."""

import sys
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from decimal import Decimal
from functools import cache
from random import Random

from faults import known_fault

from reference import Reference, Unusable
from request import Condition, Field, Order, Request, Row, constant

TRIES = 25


class Drawer:
    def __init__(self, reference: Reference, seed: int) -> None:
        self._reference = reference
        self._random = Random(seed)
        self._fields = cache(reference.fields)
        self._values = cache(self._read_values)

    def cases(self, metrics: list[str]) -> Iterator[tuple[Request, list[Row]]]:
        """Requests with their rows. The metrics take turns to lead, so the choosy ones get their share."""
        metrics = sorted(metrics)
        leads = self._random.sample(metrics, len(metrics))
        while leads:
            for lead in list(leads):
                try:
                    yield self._case(lead, metrics)
                except Unusable as error:
                    print(
                        f"No more requests for {lead}: {' '.join(str(error).split())[:200]}", file=sys.stderr
                    )
                    leads.remove(lead)

    def _case(self, lead: str, metrics: list[str]) -> tuple[Request, list[Row]]:
        for _ in range(TRIES - 1):
            try:
                return self._attempt(lead, metrics)
            except Unusable:
                continue
        return self._attempt(lead, metrics)

    def _attempt(self, lead: str, metrics: list[str]) -> tuple[Request, list[Row]]:
        others = self._random.choices(metrics, k=self._random.choice([0, 0, 0, 1, 1, 2]))
        chosen = tuple(dict.fromkeys([lead, *others]))
        fields = self._fields(chosen)
        groups = tuple(
            dict.fromkeys(self._field(fields) for _ in range(self._random.choice([0, 1, 1, 2, 2, 3])))
        )
        where = tuple(
            self._condition(lead, fields, groups) for _ in range(self._random.choice([0, 0, 1, 1, 2]))
        )
        request = Request(() if groups and self._random.random() < 0.04 else chosen, groups, where)
        if fault := known_fault(request, self._reference.manifest):
            raise Unusable(fault)
        rows = self._reference.rows(request)
        if len(rows) > 2 and self._random.random() < 0.15:
            request = replace(request, order=self._order(request, rows), limit=self._random.randint(1, 10))
            rows = self._reference.rows(request)
        return request, rows

    def _field(self, fields: list[Field]) -> Field:
        """Picks the kind first. Each time has a dozen spellings, which would crowd out the rest."""
        kinds = [
            (5, [f for f in fields if f.is_metric_time and not f.part]),
            (1, [f for f in fields if f.is_metric_time and f.part]),
            (2, [f for f in fields if not f.is_metric_time and f.grain]),
            (1, [f for f in fields if not f.is_metric_time and f.part]),
            (9, [f for f in fields if f.kind == "Dimension"]),
            (3, [f for f in fields if f.kind == "Entity"]),
        ]
        weighted = [kind for weight, kind in kinds if kind for _ in range(weight)]
        if not weighted:
            raise Unusable("the metrics share no field")
        return self._random.choice(self._random.choice(weighted))

    def _condition(self, metric: str, fields: list[Field], groups: tuple[Field, ...]) -> Condition:
        field = self._field(fields)
        # Some metrics cannot be asked for without their time.
        times = [group for group in groups if group.is_metric_time and group != field]
        values = self._values(Request((metric,), (field, *times[:1])))
        present = [value for value in values if value is not None]
        if not present or (None in values and self._random.random() < 0.25):
            return Condition(field, "is null")
        operators = ["=", "in"]
        if isinstance(present[0], date):
            operators += ["<", ">="] * 3
        elif isinstance(present[0], int | float | Decimal) and not isinstance(present[0], bool):
            operators += ["<", ">="]
        operator = self._random.choice(operators)
        picked = self._random.sample(present, min(3, len(present)) if operator == "in" else 1)
        return Condition(field, operator, tuple(map(constant, picked)))

    def _read_values(self, request: Request) -> list[object]:
        """The values of the first group that have a figure."""
        return sorted({row[0] for row in self._reference.rows(request) if request.has_figure(row)}, key=str)

    def _order(self, request: Request, rows: list[Row]) -> tuple[Order, ...]:
        """A total order, so that a limit cuts at the same row on both sides."""
        columns = list(zip(*rows, strict=True))
        keys: list[tuple[Field | str, Row]] = list(zip(request.groups, columns, strict=False))
        if request.metrics and are_apart(figures := columns[len(request.groups)]):
            keys.insert(0, (request.metrics[0], figures))
        # Sorting downwards, MetricFlow puts NULL first and dst puts it last.
        return tuple(Order(by, None not in column and self._random.random() < 0.5) for by, column in keys)


def are_apart(figures: Row) -> bool:
    """Whether no rounding could change their order."""
    return len({figure if figure is None else f"{figure:.6g}" for figure in figures}) == len(figures)
