"""Times MetricFlow and Sidemantic compiling metric queries to SQL, warm and in process.

Prints a line for each query: dst's question, then the two medians in milliseconds, parted by tabs.
"""

import statistics
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from types import SimpleNamespace
from typing import cast

from metricflow.engine.metricflow_engine import MetricFlowEngine, MetricFlowQueryRequest
from metricflow.protocols.sql_client import SqlClient, SqlEngine
from metricflow.sql.render.postgres import PostgresSQLSqlPlanRenderer
from metricflow_semantic_interfaces.parsing.dir_to_model import (
    parse_yaml_file_paths_to_semantic_manifest,
)
from metricflow_semantics.model.semantic_manifest_lookup import SemanticManifestLookup
from sidemantic import SemanticLayer

HERE = Path(__file__).parent
ROUNDS = 50


@dataclass(frozen=True)
class Query:
    question: str
    metrics: list[str]
    metricflow_group: str
    sidemantic_group: str


REVENUE = "order_lines.revenue"
ORDERS = "orders.order_count"
QUERIES = [
    Query("order count by month", [ORDERS], "metric_time__month", "orders.ordered_at__month"),
    Query("revenue by country", [REVENUE], "purchase__ship_country", "orders.ship_country"),
    Query("revenue by product name", [REVENUE], "product__name", "products.name"),
    Query("revenue and order count by channel", [REVENUE, ORDERS], "purchase__channel", "orders.channel"),
]


def load_metricflow() -> MetricFlowEngine:
    manifest = parse_yaml_file_paths_to_semantic_manifest([str(HERE / "metricflow.yaml")])
    # Compiling needs a dialect, and no connection.
    client = SimpleNamespace(
        sql_engine_type=SqlEngine.POSTGRES, sql_plan_renderer=PostgresSQLSqlPlanRenderer()
    )
    return MetricFlowEngine(SemanticManifestLookup(manifest.semantic_manifest), cast(SqlClient, client))


def compile_metricflow(engine: MetricFlowEngine, query: Query) -> str:
    request = MetricFlowQueryRequest.create(
        metric_names=[metric.split(".")[1] for metric in query.metrics],
        group_by_names=[query.metricflow_group],
    )
    return engine.explain(request).sql_statement.sql


def compile_sidemantic(layer: SemanticLayer, query: Query) -> str:
    sql: str = layer.compile(query.metrics, [query.sidemantic_group], dialect="postgres")
    return sql


def median_ms(compile_query: Callable[[], str]) -> float:
    if "SELECT" not in compile_query():
        raise ValueError("the peer wrote no SQL")
    times = []
    for _ in range(ROUNDS):
        start = time.perf_counter()
        compile_query()
        times.append(time.perf_counter() - start)
    return statistics.median(times) * 1000


def main() -> None:
    engine = load_metricflow()
    layer = SemanticLayer.from_yaml(HERE / "sidemantic.yaml")
    for query in QUERIES:
        metricflow = median_ms(partial(compile_metricflow, engine, query))
        sidemantic = median_ms(partial(compile_sidemantic, layer, query))
        print(query.question, metricflow, sidemantic, sep="\t")


if __name__ == "__main__":
    main()
