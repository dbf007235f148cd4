"""One connection, made when it is first needed and again when it has been lost."""

import asyncio
import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, LiteralString

import anyio
import psycopg
from psycopg import sql
from psycopg.conninfo import conninfo_to_dict, make_conninfo

CONNECT_SECONDS = 10
FIND_SCHEMA = """
    SELECT nspname FROM pg_catalog.pg_extension JOIN pg_catalog.pg_namespace AS home
    ON home.oid OPERATOR(pg_catalog.=) extnamespace WHERE extname OPERATOR(pg_catalog.=) 'dst'
"""

Connection = psycopg.AsyncConnection[tuple[Any, ...]]


class Unavailable(Exception):
    """The statement was not sent."""


class Interrupted(Exception):
    """The connection was lost, and the statement may or may not have taken effect."""


@dataclass(frozen=True)
class Reply:
    texts: list[str]
    notices: list[str]


class Database:
    def __init__(self, conninfo: str) -> None:
        if "connect_timeout" in conninfo_to_dict(conninfo) or "PGCONNECT_TIMEOUT" in os.environ:
            self._conninfo = conninfo
        else:
            self._conninfo = make_conninfo(conninfo, connect_timeout=CONNECT_SECONDS)
        self._connection: Connection | None = None
        self._notices: list[str] = []
        self._lock = anyio.Lock()

    async def call(self, statement: LiteralString, parameters: Mapping[str, object]) -> Reply:
        """Runs a statement of one text column, in which {dst} is the extension's schema.

        It is sent only once, since even a question leaves a trace.
        """
        async with self._lock:
            # The SDK cancels every later await too, so psycopg could not stop the query itself.
            running = asyncio.create_task(self._run(statement, parameters))
            try:
                return await asyncio.shield(running)
            except asyncio.CancelledError:
                with anyio.CancelScope(shield=True):
                    running.cancel()
                    await asyncio.gather(running, return_exceptions=True)
                    await self.close()
                raise

    async def close(self) -> None:
        connection, self._connection = self._connection, None
        if connection is not None:
            await connection.close()

    async def _ready(self) -> tuple[Connection, str]:
        """Looking for the schema also shows whether the connection still lives."""
        if self._connection is not None:
            with suppress(psycopg.Error):
                return self._connection, await self._schema(self._connection)
            await self.close()
        try:
            # Without prepared statements, any pooler will do.
            self._connection = await Connection.connect(
                self._conninfo,
                autocommit=True,
                prepare_threshold=None,
                client_encoding="UTF8",
                fallback_application_name="dst-mcp",
            )
            self._connection.add_notice_handler(self._keep_notice)
            return self._connection, await self._schema(self._connection)
        except psycopg.Error as error:
            raise Unavailable(str(error).strip()) from error

    @staticmethod
    async def _schema(connection: Connection) -> str:
        row = await (await connection.execute(FIND_SCHEMA)).fetchone()
        if row is None:
            raise Unavailable(f'database "{connection.info.dbname}" has no extension dst')
        return str(row[0])

    async def _run(self, statement: LiteralString, parameters: Mapping[str, object]) -> Reply:
        connection, schema = await self._ready()
        qualified = sql.SQL(statement).format(dst=sql.Identifier(schema))
        self._notices = []
        try:
            async with connection.transaction():
                # A notice is the only sign of a list that was cut off.
                await connection.execute("SET LOCAL client_min_messages = notice")
                rows = await (await connection.execute(qualified, parameters)).fetchall()
        except psycopg.Error as error:
            if connection.broken:
                raise Interrupted(str(error).strip()) from error
            raise
        return Reply([row[0] for row in rows], self._notices)

    def _keep_notice(self, notice: psycopg.errors.Diagnostic) -> None:
        self._notices.append(notice.message_primary or "")
