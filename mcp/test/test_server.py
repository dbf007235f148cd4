"""The SDK's client drives the installed dst-mcp over stdio. Run it with `make test-mcp`."""

import json
import logging
import os
import sys
import unittest
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from decimal import Decimal
from importlib.metadata import version
from pathlib import Path
from typing import Any

import anyio
import psycopg
from mcp import Client, StdioServerParameters

from dst_mcp.tools import guide

COMMAND = str(Path(sys.executable).with_name("dst-mcp"))
HOSTILE = "x'); DROP TABLE child; -- %s {dst}"
SERVERS = "FROM pg_stat_activity WHERE application_name = 'dst-mcp'"
WAITING = f"SELECT count(*) {SERVERS} AND wait_event_type = 'Lock'"
DISCONNECT = f"SELECT bool_and(pg_terminate_backend(pid, 60000)) {SERVERS}"


def sql(statement: str) -> Any:
    with psycopg.connect(autocommit=True) as connection:
        cursor = connection.execute(statement)
        return row[0] if cursor.description and (row := cursor.fetchone()) else None


def setUpModule() -> None:
    logging.getLogger("asyncio").setLevel(logging.ERROR)  # It would report each blocking sql().
    sql(Path(__file__).with_name("setup.sql").read_text())


async def until(statement: str, expected: object) -> None:
    with anyio.fail_after(20):
        while sql(statement) != expected:  # noqa: ASYNC110
            await anyio.sleep(0.02)


class Agent:
    def __init__(self, client: Client) -> None:
        self.client = client

    async def call(self, tool: str, **arguments: object) -> dict[str, Any]:
        result = await self.client.call_tool(tool, arguments)
        content = json.loads(result.content[0].text, parse_float=Decimal)
        assert result.is_error == (content.get("status") == "error"), content
        return content

    async def query(self, **request: object) -> dict[str, Any]:
        return await self.call("query", request=request)


@asynccontextmanager
async def connected(*arguments: str, **settings: str) -> AsyncIterator[Agent]:
    env = {name: os.environ[name] for name in ("PGHOST", "PGPORT", "PGDATABASE")}
    server = StdioServerParameters(
        command=COMMAND, args=list(arguments), env={**env, "PGUSER": "agent", **settings}
    )
    async with Client(server) as client:
        yield Agent(client)


def examples(name: str) -> Iterator[tuple[str, Any]]:
    """The JSON that starts a line of a guide, with the heading above it."""
    heading = ""
    for line in guide(name).splitlines():
        if line.startswith(("{", "[")):
            yield heading, json.JSONDecoder().raw_decode(line)[0]
        elif (word := line.split(" ")[0].rstrip(".")).isupper():
            heading = word


class ServerTest(unittest.IsolatedAsyncioTestCase):
    def assert_no_data(self, content: dict[str, Any], status: str) -> None:
        self.assertEqual(next(iter(content.items())), ("status", status))
        self.assertFalse(content.keys() & {"answer", "rows", "columns", "sql"})
        self.assertIn("not data", content["next"])

    def test_version_is_the_extensions(self) -> None:
        installed = sql("SELECT extversion FROM pg_extension WHERE extname = 'dst'")
        self.assertEqual(version("dst-mcp"), installed)

    async def test_discovery(self) -> None:
        async with connected() as agent:
            tools = (await agent.client.list_tools()).tools
            self.assertEqual(
                {tool.name: tool.annotations.read_only_hint for tool in tools},
                {"ask": True, "query": True, "describe": True, "values": True, "flag": False},
            )
            self.assertIn("describe", agent.client.instructions)
            self.assertEqual(await agent.call("describe"), {"lenses": [{"name": "family"}]})
            described = await agent.call("describe", lens="family")
            self.assertEqual([metric["name"] for metric in described["metrics"]], ["m", "n"])
            part = await agent.call("describe", lens="family", parts=["terms"])
            self.assertEqual(part, {"name": "family", "terms": described["terms"]})
            kinds = {"field": "parent.kind", "lens": "family"}
            self.assertEqual(
                await agent.call("values", **kinds, limit=3, search=None),
                {"truncated": False, "values": ["a", "b", "c"]},
            )
            cut = await agent.call("values", **kinds, limit=2)
            self.assertEqual((cut["truncated"], cut["values"]), (True, ["a", "b"]))

    async def test_answers(self) -> None:
        async with connected() as agent:
            asked = await agent.call("ask", question="weight by kind last year", as_of="2025-03-01")
            self.assertEqual(asked["confidence"], "verified")
            self.assertEqual(
                [str(figure) for _, figure in asked["rows"]],
                ["12345678901234567890.123456789", "1", "0.10"],
            )
            self.assertFalse(asked.keys() & {"sql", "chart", "checks", "truncated"})
            followed = await agent.call("ask", question="only 2023", follows=asked["reading"])
            self.assertEqual(followed["rows"], [["b", 6], ["a", 4]])
            shown = await agent.call("query", request={"metrics": ["n"]}, show_sql=True)
            self.assertEqual(shown["rows"], [[sql(shown["sql"])]])

            guessed = await agent.call("ask", question="wieght in 2023")
            self.assertEqual(guessed["confidence"], "partial")
            self.assertIn("wieght", guessed["assumptions"][0])
            self.assertIn("known_words", guessed["failed_checks"])

            await agent.call("flag", trace_id=asked["trace_id"], note=HOSTILE)
            self.assertEqual(sql("SELECT note FROM dst.stored_flag"), HOSTILE)

    async def test_non_answers(self) -> None:
        async with connected() as agent:
            refused = await agent.query(metrics=["spread"])
            self.assert_no_data(refused, "refused")
            self.assertEqual(refused["reason"], "excluded_metric")
            self.assert_no_data(await agent.query(metrics=["nothing"]), "declined")

            asked = await agent.query(metrics=["bulk"])
            self.assert_no_data(asked, "clarification")
            self.assertEqual((await agent.query(**asked["options"][1]))["rows"], [[5]])
            asked = await agent.call("ask", question="bulk")
            self.assert_no_data(asked, "clarification")
            replied = await agent.call(
                "ask", question=asked["options"][1], follows=asked["reading"]
            )
            self.assertEqual(replied["rows"], [[5]])

    async def test_text_stays_text_and_faults_are_named(self) -> None:
        async with connected() as agent:
            found = await agent.query(metrics=["n"], where=[["parent.name", "=", HOSTILE]])
            self.assertEqual(found["rows"], [[1]])
            listed = await agent.call("values", field="parent.name", lens="family", search=HOSTILE)
            self.assertEqual(listed["values"], [HOSTILE])
            for question in (HOSTILE, "SELECT * FROM child"):
                self.assertNotIn("rows", await agent.call("ask", question=question))
            for tool, arguments, fault in [
                ("describe", {"lens": HOSTILE}, "does not exist"),
                ("values", {"field": HOSTILE, "lens": "family"}, "does not exist"),
                ("ask", {"question": "tally", "as_of": HOSTILE}, "timestamp"),
                ("ask", {"question": "a\0b"}, "NUL"),
                ("ask", {}, "'question' is a required"),
                ("flag", {"trace_id": HOSTILE, "note": "x"}, "uuid"),
                ("query", {"request": {"metrics": ["n"]}, "where": []}, "'where' was unexpected"),
                ("query", {"request": {"metrics": ["n"], "where": [["cap"]]}}, "at where[0]"),
                ("sql", {}, "no such tool"),
            ]:
                with self.subTest(tool=tool, arguments=arguments):
                    self.assertIn(fault, (await agent.call(tool, **arguments))["message"])
            self.assertEqual((await agent.query(metrics=["n"]))["rows"], [[5]])

    async def test_cut_off_results_say_so(self) -> None:
        async with connected("options='-c dst.max_rows=2 -c client_min_messages=error'") as agent:
            cut = await agent.query(metrics=["n"], group_by=["parent.kind"])
            self.assertEqual((cut["truncated"], cut["confidence"]), (True, "partial"))
            self.assertTrue((await agent.call("values", field="kind", lens="family"))["truncated"])
            whole = await agent.call("values", field="ended", lens="family")
            self.assertEqual((whole["truncated"], len(whole["values"])), (False, 2))

    async def test_every_example_in_the_guides_is_answered(self) -> None:
        year = ["time", "during", "2024"]
        requests = {
            "": lambda example: example,
            "CONDITIONS": lambda example: {"metrics": ["n"], "where": [example]},
            "FIGURES": lambda example: {
                "query": {"keys": ["time:month"], "figures": ["n", example], "where": [year]}
            },
            "VALUES": lambda example: {"query": {"rows": "child", "keys": [example]}},
            "TESTS": lambda example: {
                "query": {"rows": "parent", "keys": ["parent"], "where": [example]}
            },
            "RECIPES": lambda example: {"query": example},
        }
        found = [*examples("short_form"), *examples("full_form")]
        self.assertEqual({heading for heading, _ in found}, requests.keys())
        async with connected() as agent:
            for heading, example in found:
                with self.subTest(example=example):
                    content = await agent.query(**requests[heading](example))
                    self.assertEqual(content["status"], "answered", content)

    async def test_it_connects_when_it_can(self) -> None:
        async with connected(PGDATABASE="later") as agent:
            self.assertIn('"later" does not exist', (await agent.call("describe"))["message"])
            sql("CREATE DATABASE later")
            self.assertIn("no extension dst", (await agent.call("describe"))["message"])
            with psycopg.connect(dbname="later") as connection:
                connection.execute("CREATE EXTENSION dst")
            self.assertEqual(await agent.call("describe"), {"lenses": []})

    async def test_lost_connections_and_cancelled_calls(self) -> None:
        async with connected() as agent:
            trace = (await agent.query(metrics=["n"]))["trace_id"]
            flags = f"SELECT count(*) FROM dst.stored_flag WHERE trace_id = '{trace}'"
            self.assertTrue(sql(DISCONNECT))
            self.assertEqual((await agent.query(metrics=["n"]))["rows"], [[5]])

            async def flag_in_vain() -> None:
                lost = await agent.call("flag", trace_id=trace, note="lost")
                self.assertIn("may or may not have been saved", lost["hint"])

            with psycopg.connect() as holder, anyio.fail_after(60):
                holder.execute("LOCK dst.stored_flag, child")
                async with anyio.create_task_group() as calls:
                    calls.start_soon(flag_in_vain)
                    await until(WAITING, 1)
                    sql(DISCONNECT)
                async with anyio.create_task_group() as calls:
                    calls.start_soon(lambda: agent.query(metrics=["m"]))
                    await until(WAITING, 1)
                    calls.cancel_scope.cancel()
                await until(WAITING, 0)
            self.assertEqual(sql(flags), 0)

            await agent.query(metrics=["n"])
            self.assertTrue(sql(DISCONNECT))
            await agent.call("flag", trace_id=trace, note="kept")
            self.assertEqual(sql(flags), 1)
            sql("DELETE FROM dst.stored_flag")
