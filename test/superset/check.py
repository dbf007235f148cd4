"""Usage: check.py URL SCREENSHOT

Opens a dashboard over the table `sales` and filters it. Every figure that the browser is sent must be
what plain SQL gives on the shop's own tables, in the database that the PG* variables name.
"""

import math
import os
import sys
from contextlib import closing
from typing import Any

import psycopg2
from playwright.sync_api import Page, Response, expect, sync_playwright

from dashboard import Json, create_dashboard, create_dataset

COUNTRY = "FI"
# Guests have no customer, and stay; a test customer's orders go. Every order has a line.
LINES = """
  WITH lines AS (
    SELECT o.id, o.customer_id, o.channel, o.ordered_at AT TIME ZONE 'Europe/Helsinki' AS time,
           c.country, k.name AS category, l.quantity * l.unit_price AS paid
    FROM shop.orders o
    JOIN shop.order_lines l ON l.order_id = o.id
    JOIN shop.products p ON p.id = l.product_id
    LEFT JOIN shop.categories k ON k.id = p.category_id
    LEFT JOIN shop.customers c ON c.id = o.customer_id
    WHERE c.is_test IS NOT TRUE AND (%(country)s IS NULL OR c.country = %(country)s))
"""
BUYERS = "count(DISTINCT customer_id)"
ORDER_VALUE = "sum(paid) / count(DISTINCT id)"
# For each query of a chart, SQL that gives its figures: the row's label, the column's, and the value.
EXPECTED = {
    "Buyers": [f"SELECT NULL, 'Buyers', {BUYERS} FROM lines"],
    "Average order value": [f"SELECT NULL, 'Average order value', {ORDER_VALUE} FROM lines"],
    "By channel": [
        f"""SELECT {label}, 'Buyers', {BUYERS} FROM lines GROUP BY 1 UNION ALL
            SELECT {label}, 'Average order value', {ORDER_VALUE} FROM lines GROUP BY 1"""
        for label in ("channel", "NULL::text")
    ],
    "Buyers by quarter, top 3 categories": [
        f"""SELECT extract(epoch FROM date_trunc('quarter', time))::bigint * 1000,
                   CASE WHEN category IN (SELECT category FROM lines
                                          GROUP BY 1 ORDER BY {BUYERS} DESC LIMIT 3)
                        THEN category ELSE 'Others' END, {BUYERS}
            FROM lines GROUP BY 1, 2"""
    ],
    "Average order value by month, top 2 channels": [
        f"""SELECT extract(epoch FROM date_trunc('month', time))::bigint * 1000, channel, {ORDER_VALUE}
            FROM lines
            WHERE channel IN (SELECT channel FROM lines GROUP BY 1 ORDER BY {ORDER_VALUE} DESC LIMIT 2)
            GROUP BY 1, 2"""
    ],
}


def select(sql: str, country: str | None = None) -> list[tuple[Any, ...]]:
    with closing(psycopg2.connect("")) as connection, connection.cursor() as cursor:
        cursor.execute(LINES + sql, {"country": country})
        return cursor.fetchall()


def figures(rows: list[Json]) -> dict[tuple[object, str], float]:
    return {
        (row.get("time", row.get("channel")), column): value
        for row in rows
        for column, value in row.items()
        if column not in ("time", "channel") and value is not None
    }


def results(page: Page, responses: list[Response], chart: int | None) -> list[Json]:
    """Waits for the response to a chart, or with None to the filter."""
    for _ in range(600):
        for response in responses:
            if (response.request.post_data_json or {})["form_data"].get("slice_id") == chart:
                assert response.ok, response.text()
                return list(response.json()["result"])
        page.wait_for_timeout(200)
    raise TimeoutError(f"chart {chart} asked for no data")


def check(page: Page, responses: list[Response], charts: dict[int, str], country: str | None) -> None:
    for chart, name in charts.items():
        count = 0
        for result, sql in zip(results(page, responses, chart), EXPECTED[name], strict=True):
            shown = figures(result["data"])
            expected = {(row, column): value for row, column, value in select(sql, country)}
            assert expected, f"{name}: nothing to compare"
            for key in shown.keys() | expected.keys():
                assert math.isclose(shown.get(key, math.nan), expected.get(key, math.nan)), (
                    f"{name}, {key}: got {shown.get(key)}, not {expected.get(key)}, from\n{result['query']}"
                )
            count += len(shown)
        print(f"ok - {country or 'all countries'}: {name} (figures: {count})")


def browse(page: Page, screenshot: str) -> None:
    page.goto("/login/")
    page.locator("#username").fill("admin")
    page.locator("#password").fill(os.environ["ADMIN_PASSWORD"])
    page.get_by_role("button", name="Sign in").click()
    page.wait_for_url("**/welcome/")
    dashboard, charts = create_dashboard(page, create_dataset(page))

    responses: list[Response] = []
    page.on("response", lambda sent: responses.append(sent) if "/api/v1/chart/data" in sent.url else None)
    page.goto(f"/superset/dashboard/{dashboard}/?standalone=1&expand_filters=1")
    check(page, responses, charts, None)
    offered = {(row["country"],) for row in results(page, responses, None)[0]["data"]}
    assert offered == set(select("SELECT country FROM lines")), f"the filter offers {offered}"

    responses.clear()
    page.get_by_role("combobox").click()
    page.locator(f".ant-select-item-option[title={COUNTRY}]").click()
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Apply filters").click()
    check(page, responses, charts, COUNTRY)

    [(buyers,)] = select(f"SELECT {BUYERS} FROM lines", COUNTRY)
    expect(page.locator(".header-line").first).to_have_text(f"{buyers:,}")
    expect(page.locator(".chart-container canvas")).to_have_count(2)
    page.wait_for_timeout(2000)  # The lines are drawn gradually.
    page.screenshot(path=screenshot)
    print(f"The filtered dashboard is in {screenshot}")


if __name__ == "__main__":
    url, screenshot = sys.argv[1:]
    with sync_playwright() as playwright:
        # With no name resolved, neither Superset's tracking pixel nor the browser reports to anyone.
        browser = playwright.chromium.launch(
            executable_path="/usr/bin/chromium",
            args=["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
        )
        page = browser.new_page(base_url=url, locale="en-US", viewport={"width": 1280, "height": 740})
        page.set_default_timeout(120_000)
        browse(page, screenshot)
