"""The MCP server: it checks a call against the tool's schema, and words what goes wrong."""

from importlib.metadata import version
from typing import Any

import psycopg
from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match
from mcp.server import Server, ServerRequestContext
from mcp.types import (
    CallToolRequestParams,
    CallToolResult,
    ListToolsResult,
    PaginatedRequestParams,
)

from dst_mcp.calls import CALLS
from dst_mcp.database import Database, Interrupted, Unavailable
from dst_mcp.results import error_result
from dst_mcp.tools import TOOLS, guide

# The SDK's decorators drop unknown arguments, and a filter that is dropped gives a wrong figure.
VALIDATORS = {tool.name: Draft202012Validator(tool.input_schema) for tool in TOOLS}
MAX_FAULT_LENGTH = 300


def _without_nulls(arguments: dict[str, Any]) -> dict[str, Any]:
    """Some clients send null for each argument that is left out."""
    given = {name: value for name, value in arguments.items() if value is not None}
    if isinstance(request := given.get("request"), dict):
        given["request"] = {key: value for key, value in request.items() if value is not None}
    return given


async def _call(database: Database, name: str, arguments: dict[str, Any]) -> CallToolResult:
    if name not in CALLS:
        return error_result(f"there is no such tool; the tools are {', '.join(CALLS)}")
    if fault := best_match(VALIDATORS[name].iter_errors(arguments)):
        return error_result(
            f"invalid arguments at {fault.json_path}: {fault.message[:MAX_FAULT_LENGTH]}"
        )
    try:
        return await CALLS[name](database, arguments)
    except Unavailable as error:
        return error_result(f"could not reach dst: {error}", hint="Nothing was sent.")
    except Interrupted as error:
        doubt = "The flag may or may not have been saved. " if name == "flag" else ""
        return error_result(
            f"the connection was lost: {error}", hint=doubt + "The next call connects again."
        )
    except psycopg.Error as error:
        return error_result(
            error.diag.message_primary or str(error),
            detail=error.diag.message_detail,
            hint=error.diag.message_hint,
            sqlstate=error.sqlstate,
        )


def make_server(database: Database) -> Server[Any]:
    async def list_tools(
        _context: ServerRequestContext[Any], _page: PaginatedRequestParams | None
    ) -> ListToolsResult:
        return ListToolsResult(tools=TOOLS)

    async def call_tool(
        _context: ServerRequestContext[Any], call: CallToolRequestParams
    ) -> CallToolResult:
        return await _call(database, call.name, _without_nulls(call.arguments or {}))

    return Server(
        "dst",
        version=version("dst-mcp"),
        instructions=guide("instructions"),
        on_list_tools=list_tools,
        on_call_tool=call_tool,
    )
