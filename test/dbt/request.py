"""A request for metrics, and how dst's short form spells it."""

from dataclasses import dataclass
from datetime import date, datetime, time
from decimal import Decimal
from typing import Literal

Row = tuple[object, ...]
Constant = str | bool | int | float

PARTS = {
    "year": "year_number",
    "quarter": "quarter_of_year",
    "month": "month_of_year",
    "day": "day_of_month",
    "doy": "day_of_year",
    "dow": "day_of_week",
}


@dataclass(frozen=True)
class Field:
    kind: Literal["Dimension", "Entity", "TimeDimension"]
    name: str  # As dbt writes it: purchase__ordered_at.
    grain: str = ""
    part: str = ""

    @property
    def is_metric_time(self) -> bool:
        return self.name == "metric_time"

    def short_form(self) -> str:
        path = "time" if self.is_metric_time else self.name.replace("__", ".")
        suffix = PARTS[self.part] if self.part else self.grain
        return f"{path}:{suffix}" if suffix else path


@dataclass(frozen=True)
class Condition:
    field: Field
    operator: str
    constants: tuple[Constant, ...] = ()

    def short_form(self) -> list[object]:
        operands = [self.constants] if self.operator == "in" else self.constants
        return [self.field.short_form(), self.operator, *operands]


@dataclass(frozen=True)
class Order:
    by: Field | str
    descending: bool

    def short_form(self) -> str:
        name = self.by if isinstance(self.by, str) else self.by.short_form()
        return f"-{name}" if self.descending else name


@dataclass(frozen=True)
class Request:
    metrics: tuple[str, ...]
    groups: tuple[Field, ...]
    where: tuple[Condition, ...] = ()
    order: tuple[Order, ...] = ()
    limit: int | None = None

    def short_form(self) -> dict[str, object]:
        keys = {
            "metrics": self.metrics,
            "group_by": [group.short_form() for group in self.groups],
            "where": [condition.short_form() for condition in self.where],
            "order_by": [order.short_form() for order in self.order],
            "limit": self.limit,
        }
        return {key: value for key, value in keys.items() if value}

    def has_figure(self, row: Row) -> bool:
        """Whether the row holds more than NULLs and zeros. With no metric, any row does."""
        return not self.metrics or any(row[len(self.groups) :])


def constant(value: object) -> Constant:
    """A stored value as JSON. The session's clock is UTC, so a time needs no zone."""
    if isinstance(value, datetime):
        return str(value.date() if value.time() == time.min else value.replace(tzinfo=None))
    if isinstance(value, Decimal):
        return int(value) if value == int(value) else float(value)
    if isinstance(value, date) or not isinstance(value, Constant):
        return str(value)
    return value
