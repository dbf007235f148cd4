"""Builds the dashboard through Superset's API, as its forms would."""

import json
import os
from typing import Any
from urllib.parse import urlencode

from playwright.sync_api import Page

Json = dict[str, Any]


def metric(column: str, label: str) -> Json:
    return {"expressionType": "SIMPLE", "aggregate": "SUM", "column": {"column_name": column}, "label": label}


BUYERS = metric("buyers", "Buyers")
ORDER_VALUE = metric("average_order_value", "Average order value")
TREND = {"viz_type": "echarts_timeseries_line", "x_axis": "time", "show_legend": True, "y_axis_format": ",d"}
# The dashboard's rows. Each chart has a width, in twelfths.
ROWS: list[dict[str, tuple[int, Json]]] = [
    {
        "Buyers": (3, {"viz_type": "big_number_total", "metric": BUYERS, "y_axis_format": ",d"}),
        "Average order value": (
            4,
            {"viz_type": "big_number_total", "metric": ORDER_VALUE, "y_axis_format": ",.2f"},
        ),
        "By channel": (
            5,
            {
                "viz_type": "table",
                "query_mode": "aggregate",
                "groupby": ["channel"],
                "metrics": [BUYERS, ORDER_VALUE],
                "show_totals": True,
                "column_config": {"Average order value": {"d3NumberFormat": ",.2f"}},
            },
        ),
    },
    {
        "Buyers by quarter, top 3 categories": (
            6,
            TREND
            | {"metrics": [BUYERS], "time_grain_sqla": "P3M", "groupby": ["categories_name"], "limit": 3}
            | {"group_others_when_limit_reached": True},
        ),
        "Average order value by month, top 2 channels": (
            6,
            TREND | {"metrics": [ORDER_VALUE], "time_grain_sqla": "P1M", "groupby": ["channel"], "limit": 2},
        ),
    },
]


def api(page: Page, path: str, body: Json | None = None, method: str | None = None) -> Json:
    token = page.request.get("/api/v1/security/csrf_token/").json()["result"]
    response = page.request.fetch(
        f"/api/v1/{path}",
        method=method or ("POST" if body else "GET"),
        data=body,
        headers={"X-CSRFToken": token},
    )
    assert response.ok, f"{path}: {response.text()}"
    return dict(response.json())


def create_dataset(page: Page) -> int:
    socket = urlencode({"host": os.environ["PGHOST"]})
    uri = f"postgresql://reader@/{os.environ['PGDATABASE']}?{socket}"
    database = api(page, "database/", {"database_name": "shop", "sqlalchemy_uri": uri})["id"]
    listed = api(page, f"database/{database}/tables/?q=(schema_name:public)")["result"]
    assert "sales" in [table["value"] for table in listed], f"sales is not among {listed}"
    return int(api(page, "dataset/", {"database": database, "schema": "public", "table_name": "sales"})["id"])


def create_dashboard(page: Page, dataset: int) -> tuple[int, dict[int, str]]:
    """Its id, and the names of its charts by theirs."""
    dashboard = api(page, "dashboard/", {"dashboard_title": "Sales", "published": True})["id"]
    names = {}
    layout: Json = {
        "DASHBOARD_VERSION_KEY": "v2",
        "ROOT_ID": {"id": "ROOT_ID", "type": "ROOT", "children": []},
    }

    def place(kind: str, key: str, parents: list[str], **meta: object) -> list[str]:
        layout[key] = {"id": key, "type": kind, "children": [], "parents": parents, "meta": meta}
        layout[parents[-1]]["children"].append(key)
        return [*parents, key]

    grid = place("GRID", "GRID_ID", ["ROOT_ID"])
    for charts, height in zip(ROWS, (30, 46), strict=True):
        row = place("ROW", f"ROW-{height}", grid, background="BACKGROUND_TRANSPARENT")
        for name, (width, form) in charts.items():
            chart = {"slice_name": name, "viz_type": form["viz_type"], "params": json.dumps(form)}
            chart |= {"datasource_id": dataset, "datasource_type": "table", "dashboards": [dashboard]}
            key = api(page, "chart/", chart)["id"]
            names[key] = name
            place("CHART", f"CHART-{key}", row, chartId=key, width=width, height=height)
    country = {
        "id": "NATIVE_FILTER-country",
        "type": "NATIVE_FILTER",
        "name": "Country",
        "filterType": "filter_select",
        "targets": [{"datasetId": dataset, "column": {"name": "country"}}],
        "controlValues": {"multiSelect": True},
        "defaultDataMask": {"extraFormData": {}, "filterState": {}},
        "cascadeParentIds": [],
        "scope": {"rootPath": ["ROOT_ID"], "excluded": []},
    }
    metadata = json.dumps({"native_filter_configuration": [country]})
    api(
        page,
        f"dashboard/{dashboard}",
        {"position_json": json.dumps(layout), "json_metadata": metadata},
        "PUT",
    )
    return dashboard, names
