"""The command dst-mcp."""

import argparse
import asyncio

import anyio
import psycopg
from mcp.server.stdio import stdio_server

from dst_mcp.database import Database
from dst_mcp.server import make_server


async def serve(database: Database) -> None:
    server = make_server(database)
    try:
        async with stdio_server() as (incoming, outgoing):
            await server.run(incoming, outgoing, server.create_initialization_options())
    finally:
        await database.close()


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="dst-mcp", description="Serves dst to an MCP client over standard input and output."
    )
    parser.add_argument(
        "conninfo",
        nargs="?",
        default="",
        help="a libpq connection string or URI; what it leaves out comes from PGHOST and the like",
    )
    try:
        database = Database(parser.parse_args().conninfo)
    except psycopg.ProgrammingError as error:
        parser.error(str(error).strip())
    # psycopg cannot use the default loop of Windows.
    anyio.run(serve, database, backend_options={"loop_factory": asyncio.SelectorEventLoop})
