"""What MetricFlow allows in a request, and the rows that its SQL gives."""

import logging
from types import SimpleNamespace
from typing import cast

import psycopg2
from metricflow.engine.metricflow_engine import MetricFlowEngine, MetricFlowQueryRequest
from metricflow.protocols.sql_client import SqlClient, SqlEngine
from metricflow.sql.render.postgres import PostgresSQLSqlPlanRenderer
from metricflow_semantic_interfaces.references import MetricReference
from metricflow_semantic_interfaces.type_enums.date_part import DatePart
from metricflow_semantics.model.dbt_manifest_parser import parse_manifest_from_dbt_generated_manifest
from metricflow_semantics.model.semantic_manifest_lookup import SemanticManifestLookup
from metricflow_semantics.model.semantics.linkable_element import LinkableElementType
from metricflow_semantics.protocols.query_parameter import GroupByQueryParameter
from metricflow_semantics.specs.query_param_implementations import (
    DimensionOrEntityParameter,
    MetricParameter,
    OrderByParameter,
    TimeDimensionParameter,
)
from psycopg2.extensions import cursor as Cursor

from request import Condition, Field, Order, Request, Row

MAX_ROWS = 20_000


class Unusable(Exception):
    """MetricFlow gives no rows to compare for this request."""


class Reference:
    def __init__(self, manifest_json: str, cursor: Cursor) -> None:
        # MetricFlow logs each request that it refuses.
        logging.disable(logging.ERROR)
        self.manifest = parse_manifest_from_dbt_generated_manifest(manifest_json)
        self._lookup = SemanticManifestLookup(self.manifest)
        client = SimpleNamespace(
            sql_engine_type=SqlEngine.POSTGRES, sql_plan_renderer=PostgresSQLSqlPlanRenderer()
        )
        self._engine = MetricFlowEngine(self._lookup, cast(SqlClient, client))
        self._cursor = cursor

    def fields(self, metrics: tuple[str, ...]) -> list[Field]:
        """What all these metrics can be grouped by, in a fixed order."""
        items = self._lookup.metric_lookup.get_common_group_by_items(tuple(map(MetricReference, metrics)))
        fields = set()
        for item in items.annotated_specs:
            name = "__".join([*item.entity_link_names, item.element_name])
            if item.date_part:
                fields.add(Field("TimeDimension", name, part=item.date_part.value))
            elif item.time_grain:
                fields.add(Field("TimeDimension", name, grain=item.time_grain.name))
            elif item.element_type is LinkableElementType.ENTITY:
                fields.add(Field("Entity", name))
            elif item.element_type is LinkableElementType.DIMENSION:
                fields.add(Field("Dimension", name))
        return sorted(fields, key=repr)

    def sql(self, request: Request) -> str:
        query = MetricFlowQueryRequest.create(
            metric_names=request.metrics,
            group_by=[cast(GroupByQueryParameter, parameter(group)) for group in request.groups],
            where_constraints=[self._filter(condition) for condition in request.where],
            order_by=[order_parameter(order) for order in request.order],
            limit=request.limit,
        )
        try:
            return self._engine.explain(query).sql_statement.sql
        except Exception as error:  # Its refusals share no class.
            raise Unusable(f"refused: {error}") from error

    def rows(self, request: Request) -> list[Row]:
        """The columns are in dst's order: the groups, then the metrics."""
        names = [*map(column_name, request.groups), *request.metrics]
        columns = ", ".join(f'"{name}"' for name in names)
        sql = f"SELECT {columns} FROM ({self.sql(request)}\n) AS result LIMIT {MAX_ROWS + 1}"
        try:
            self._cursor.execute(sql)
        except psycopg2.Error as error:
            if self._cursor.connection.closed:
                raise
            raise Unusable(f"failed: {error}") from error
        if self._cursor.rowcount > MAX_ROWS:
            raise Unusable("too many rows")
        return self._cursor.fetchall()

    def _filter(self, condition: Condition) -> str:
        field = condition.field
        steps = field.name.split("__")
        arguments = [repr("__".join(steps[-2:]))]
        if field.grain:
            arguments.append(repr(field.grain))
        if field.part:
            arguments.append(f"date_part_name={field.part!r}")
        arguments.append(f"entity_path={steps[:-2]!r}")
        test = f"{{{{ {field.kind}({', '.join(arguments)}) }}}} {condition.operator}"
        if not condition.constants:
            return test
        return f"{test} {self._cursor.mogrify('%s', [condition.constants]).decode()}"


def parameter(field: Field) -> TimeDimensionParameter | DimensionOrEntityParameter:
    if field.kind != "TimeDimension":
        return DimensionOrEntityParameter(field.name)
    return TimeDimensionParameter(
        field.name, field.grain or None, DatePart(field.part) if field.part else None
    )


def order_parameter(order: Order) -> OrderByParameter:
    by = MetricParameter(order.by) if isinstance(order.by, str) else parameter(order.by)
    return OrderByParameter(by, order.descending)


def column_name(field: Field) -> str:
    suffix = f"extract_{field.part}" if field.part else field.grain
    return f"{field.name}__{suffix}" if suffix else field.name
