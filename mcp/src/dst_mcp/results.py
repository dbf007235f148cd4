"""What a tool gives back: one line of JSON that starts with its status.

dst's own JSON is passed on as text, because a float would round its numbers.
"""

from collections.abc import Mapping
from typing import Any

import msgspec
from mcp.types import CallToolResult, TextContent

from dst_mcp.database import Reply

NO_DATA = "This is not data. "
NEXT_STEPS = {
    "clarification": "Choose an option only if the user's words settle it, else show them the"
    " options. ",
    "refused": "Tell the user why. Do not estimate the figure or rebuild it from other answers.",
    "declined": "Correct the call as the message says, or tell the user. It does not mean zero.",
    "data_blind": "The data is not fit to be used now. Tell the user why, and give no figure.",
    "error": "Correct the call if it is at fault, else tell the user.",
}
REPLY_IN_WORDS = "Send the choice to ask as question, with this reading as follows and any lens."
REPLY_IN_JSON = "Each option is a whole request for query."
REPLY_BY_NAME = "Call query again, naming the path, date or lens that is meant."
READ_KEYS = ("status", "confidence", "checks", "truncated", "assumptions")
# In the order in which an agent should meet them: the doubts before the rows.
ANSWER_KEYS = ("answer", "reading", "assumptions", "data_as_of", "columns", "rows", "row_count")


def tool_result(content: object, *, is_error: bool = False) -> CallToolResult:
    line = msgspec.json.format(msgspec.json.encode(content), indent=-1).decode()
    return CallToolResult(content=[TextContent(text=line)], is_error=is_error)


def error_result(message: str, **facts: str | None) -> CallToolResult:
    known = {key: fact for key, fact in facts.items() if fact}
    return tool_result({"status": "error", "message": message, **known}, is_error=True)


def response_result(reply: Reply, *, in_words: bool, with_sql: bool) -> CallToolResult:
    """Of dst_ask or dst_query."""
    exact = msgspec.json.decode(reply.texts[0], type=dict[str, msgspec.Raw])
    response = {key: msgspec.json.decode(raw) for key, raw in exact.items() if key in READ_KEYS}
    if response["status"] == "answered":
        content = _answer(response, exact)
        if with_sql and "sql" in exact:
            content["sql"] = exact["sql"]
    else:
        content = _non_answer(response["status"], exact, in_words)
    content |= {key: exact[key] for key in ("lens", "trace_id") if key in exact}
    if reply.notices:
        content["notices"] = reply.notices
    return tool_result(content, is_error=response["status"] == "error")


def _answer(response: Mapping[str, Any], exact: Mapping[str, msgspec.Raw]) -> dict[str, object]:
    content: dict[str, object] = {"status": "answered"}
    if "confidence" in response:
        content["confidence"] = response["confidence"]
    failed = [check for check in response.get("checks", []) if check["status"] != "pass"]
    if failed:
        content["failed_checks"] = {check["name"]: check["reason"] for check in failed}
    if response.get("truncated"):
        content["truncated"] = True
        content["next"] = "Rows are missing. Do not total, count or rank these; ask for less."
    content |= {key: exact[key] for key in ANSWER_KEYS if key in exact}
    if not response["assumptions"]:
        del content["assumptions"]
    return content


def _non_answer(status: str, exact: Mapping[str, msgspec.Raw], in_words: bool) -> dict[str, object]:
    content: dict[str, object] = {"status": status}
    step = NEXT_STEPS.get(status, "")
    if status == "clarification":
        asked = msgspec.json.decode(exact["clarification"], type=dict[str, msgspec.Raw])
        content |= asked
        if in_words:
            content["reading"] = exact["reading"]
            step += REPLY_IN_WORDS
        else:
            step += REPLY_IN_JSON if "labels" in asked else REPLY_BY_NAME
    else:
        if "reason" in exact:
            content["reason"] = exact["reason"]
        content["message"] = exact["answer"]
    content["next"] = NO_DATA + step
    return content
