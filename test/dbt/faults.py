"""The requests for which MetricFlow's rows are no reference. docs/dbt.md lists them."""

from collections.abc import Iterator

from metricflow_semantic_interfaces.implementations.metric import PydanticMetric
from metricflow_semantic_interfaces.implementations.semantic_manifest import PydanticSemanticManifest
from metricflow_semantic_interfaces.type_enums.metric_type import MetricType

from request import Request

WHOLE_MONTHS = {"month", "quarter", "year"}


def parts_of(name: str, metrics: dict[str, PydanticMetric]) -> Iterator[PydanticMetric]:
    yield metrics[name]
    for part in metrics[name].input_metrics:
        yield from parts_of(part.name, metrics)


def known_fault(request: Request, manifest: PydanticSemanticManifest) -> str | None:
    metrics = {metric.name: metric for metric in manifest.metrics}
    parts = [part for name in request.metrics for part in parts_of(name, metrics)]
    inputs = [one for part in parts for one in part.input_metrics]
    moved = {metrics[one.name].type for one in inputs if one.offset_window or one.offset_to_grain}
    fills = any(part.type_params.join_to_timespine for part in parts)
    accumulates = any(part.type is MetricType.CUMULATIVE for part in parts)

    tested = [condition.field for condition in request.where]
    fields = [*request.groups, *tested]
    times = [field for field in request.groups if field.kind == "TimeDimension"]
    grains = {field.grain for field in times}
    nest = len(times) < 2 or (not any(f.part for f in times) and (grains <= WHOLE_MONTHS or "day" in grains))
    dimensions = [dimension for model in manifest.semantic_models for dimension in model.dimensions]
    ends = {dimension.name for dimension in dimensions if dimension.validity_params}

    if not request.metrics and len({field.is_metric_time for field in fields}) > 1:
        return "it pairs every value with every day of the spine"
    if any(field.name.split("__")[-1] in ends for field in fields):
        return "it does not cut the end of a validity to its grain"
    if accumulates and not times and any(field.is_metric_time for field in tested):
        return "it adds up the figures of every day that passes"
    if (moved or fills) and not nest:
        return "it matches the spine on just one of several buckets"
    if moved - {MetricType.SIMPLE, MetricType.CUMULATIVE} and not set(tested) <= set(request.groups):
        return "it groups an earlier formula by what is only tested"
    return None
