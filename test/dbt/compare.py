"""Asks MetricFlow and dst the same random requests, and compares the rows.

The PG* variables name a database that holds the manifest's tables, and the lens imported from it.
"""

import argparse
import gzip
import json
import math
import re
import sys
from collections import Counter
from datetime import date, datetime, timezone
from decimal import Decimal
from itertools import islice, zip_longest
from pathlib import Path
from typing import Any

import psycopg2
from psycopg2.extensions import cursor as Cursor

from draw import Drawer
from reference import MAX_ROWS, Reference
from request import Request, Row

MOST_DECLINED = 0.05
TIME = re.compile(r"\d{4}-\d\d-\d\d([T ]\d\d:\d\d[\d:.+Z-]*)?")
Cell = tuple[str, Any]


def connect(settings: str) -> Cursor:
    connection = psycopg2.connect("", client_encoding="UTF8")
    connection.autocommit = True
    cursor = connection.cursor()
    cursor.execute(f"SET TimeZone = 'UTC'; SET jit = off; {settings}")
    return cursor


def read_manifest(path: Path) -> str:
    data = path.read_bytes()
    return (gzip.decompress(data) if path.suffix == ".gz" else data).decode()


def cell(value: object) -> Cell:
    """Sortable beside any other, and alike for 1 and 1.0, and for a date and its midnight."""
    if isinstance(value, int | float | Decimal) and not isinstance(value, bool):
        return "number", float(value)
    if isinstance(value, date | str) and TIME.fullmatch(str(value)):
        moment = datetime.fromisoformat(str(value))
        return "time", moment if moment.tzinfo else moment.replace(tzinfo=timezone.utc)
    return "other", json.dumps(value, default=str)


def cells(row: Row) -> list[Cell]:
    return [cell(value) for value in row]


def are_close(ours: Row, theirs: Row) -> bool:
    return len(ours) == len(theirs) and all(
        math.isclose(a[1], b[1], rel_tol=1e-5, abs_tol=1e-9) if a[0] == b[0] == "number" else a == b
        for a, b in zip(cells(ours), cells(theirs), strict=True)
    )


def first_difference(ours: list[Row], theirs: list[Row]) -> str | None:
    # The groups come first in a row, so a figure's rounding cannot change the order.
    for our, their in zip_longest(sorted(ours, key=cells), sorted(theirs, key=cells)):
        if our is None or their is None or not are_close(our, their):
            return (
                f"dst has {json.dumps(our)} among {len(ours)} rows, "
                f"MetricFlow has {json.dumps(their, default=str)} among {len(theirs)}"
            )
    return None


def judge(cursor: Cursor, lens: str, request: Request, rows: list[Row]) -> tuple[str, str]:
    """Asks dst, and gives the verdict with its reason."""
    try:
        cursor.execute("SELECT dst_query(%s, %s)::text", [json.dumps(request.short_form()), lens])
    except psycopg2.Error as error:
        if cursor.connection.closed:
            raise
        return "different", f"SQL error: {error}".strip()
    response = json.loads(cursor.fetchall()[0][0])
    if response["status"] == "answered":
        difference = first_difference([tuple(row) for row in response["rows"]], rows)
        return ("different", difference) if difference else ("same", "")
    said = f"{response['status']}: {response['answer']}"
    if response.get("reason") == "no_data":
        return ("different", said) if any(map(request.has_figure, rows)) else ("same", "")
    return "different" if response["status"] == "error" else "declined", said


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("manifest", type=Path, help="semantic_manifest.json, which may be gzipped")
    parser.add_argument("lens")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--requests", type=int, default=300)
    parser.add_argument("--sql", action="store_true", help="print MetricFlow's SQL with each finding")
    arguments = parser.parse_args()

    manifest = read_manifest(arguments.manifest)
    reference = Reference(manifest, connect("SET statement_timeout = '10s'"))
    dst = connect(f"SET dst.max_rows = {2 * MAX_ROWS}")
    # MetricFlow adds metrics of its own as it loads the manifest.
    metrics = [metric["name"] for metric in json.loads(manifest)["metrics"]]

    counts: Counter[str] = Counter()
    for request, rows in islice(Drawer(reference, arguments.seed).cases(metrics), arguments.requests):
        verdict, reason = judge(dst, arguments.lens, request, rows)
        counts[verdict] += 1
        if verdict != "same":
            print(
                f"{verdict}: {json.dumps(request.short_form(), ensure_ascii=False)}\n  {reason}", flush=True
            )
            if arguments.sql:
                print(reference.sql(request))
    print(f"{counts['same']} same, {counts['declined']} declined, {counts['different']} different")
    if counts.total() < arguments.requests:
        sys.exit("MetricFlow answered too few requests.")
    return int(counts["different"] > 0 or counts["declined"] > MOST_DECLINED * counts.total())


if __name__ == "__main__":
    sys.exit(main())
