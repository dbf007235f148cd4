"""What each tool does. These are all the statements that an agent can cause."""

from collections.abc import Awaitable, Callable, Mapping
from typing import Any

import msgspec
from mcp.types import CallToolResult

from dst_mcp.database import Database
from dst_mcp.results import response_result, tool_result

DEFAULT_VALUES = 100
PARTS = ("calendar", "metrics", "entities", "relationships", "terms", "refuses")

Arguments = Mapping[str, Any]


def _bound(arguments: Arguments, *names: str) -> dict[str, object]:
    return {name: arguments.get(name) for name in names}


async def ask(database: Database, arguments: Arguments) -> CallToolResult:
    reply = await database.call(
        "SELECT {dst}.dst_ask(%(question)s::text, %(lens)s::text, %(as_of)s::timestamptz,"
        " %(follows)s::text)::text",
        _bound(arguments, "question", "lens", "as_of", "follows"),
    )
    return response_result(reply, in_words=True, with_sql=arguments.get("show_sql", False))


async def query(database: Database, arguments: Arguments) -> CallToolResult:
    request = msgspec.json.encode(arguments["request"]).decode()
    reply = await database.call(
        "SELECT {dst}.dst_query(%(request)s::jsonb, %(lens)s::text, %(as_of)s::timestamptz)::text",
        _bound(arguments, "lens", "as_of") | {"request": request},
    )
    return response_result(reply, in_words=False, with_sql=arguments.get("show_sql", False))


async def describe(database: Database, arguments: Arguments) -> CallToolResult:
    reply = await database.call(
        "SELECT {dst}.dst_describe(%(lens)s::text)::text", _bound(arguments, "lens")
    )
    description = msgspec.json.decode(reply.texts[0])
    for entity in description.get("entities", []):
        for field in entity["fields"]:
            del field["name"]  # Its path says the same, and is never ambiguous.
    for part in set(PARTS) - set(arguments.get("parts", PARTS)):
        description.pop(part, None)
    return tool_result(description | ({"notices": reply.notices} if reply.notices else {}))


async def values(database: Database, arguments: Arguments) -> CallToolResult:
    reply = await database.call(
        "SELECT value FROM {dst}.dst_values(%(field)s::text, %(lens)s::text, %(search)s::text)",
        _bound(arguments, "field", "lens", "search"),
    )
    limit = int(arguments.get("limit", DEFAULT_VALUES))
    content: dict[str, object] = {"truncated": bool(reply.notices) or len(reply.texts) > limit}
    if content["truncated"]:
        content["next"] = "There are more values. Narrow the list with search."
    return tool_result(content | {"values": reply.texts[:limit]})


async def flag(database: Database, arguments: Arguments) -> CallToolResult:
    await database.call(
        "SELECT {dst}.dst_flag(%(trace_id)s::uuid, %(note)s::text)::text",
        _bound(arguments, "trace_id", "note"),
    )
    return tool_result({"status": "flagged", "trace_id": arguments["trace_id"]})


CALLS: Mapping[str, Callable[[Database, Arguments], Awaitable[CallToolResult]]] = {
    call.__name__: call for call in (ask, query, describe, values, flag)
}
