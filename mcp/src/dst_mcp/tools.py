"""The tools as an agent sees them."""

from importlib.resources import files

from mcp.types import Tool, ToolAnnotations

from dst_mcp.calls import DEFAULT_VALUES, PARTS

Schema = dict[str, object]


def guide(name: str) -> str:
    return files("dst_mcp").joinpath("guides", f"{name}.txt").read_text("utf-8").strip()


def _typed(kind: str, description: str, **more: object) -> Schema:
    return {"type": kind, "description": description, **more}


def _names(description: str) -> Schema:
    return _typed("array", description, items={"type": "string"})


def _conditions(description: str) -> Schema:
    return _typed("array", description, items={"type": ["array", "object"], "items": {}})


def _object(properties: dict[str, Schema], *required: str) -> Schema:
    return {
        "type": "object",
        "properties": properties,
        "required": list(required),
        "additionalProperties": False,
    }


READS = ToolAnnotations(read_only_hint=True, open_world_hint=False)
WRITES = ToolAnnotations(
    read_only_hint=False, destructive_hint=False, idempotent_hint=True, open_world_hint=False
)

ASKING = {
    "lens": _typed("string", "A lens from describe. Without one, dst picks."),
    "as_of": _typed("string", 'Stands in for now, as "2025-01-31 12:00". Usually left out.'),
    "show_sql": _typed("boolean", "Also return the SQL that ran."),
}

# Some clients cut a tool's description short, so the forms are taught in the schema.
REQUEST = _object(
    {
        "metrics": _names("Metric names. With none, the rows are the groups' distinct values."),
        "group_by": _names("Fields. An entity alone is its key, so add its display field."),
        "where": _conditions("Conditions on rows. All must hold."),
        "having": _conditions('Comparisons of metrics or groups: ["m", ">", 100].'),
        "order_by": _names('Metrics or groups. "-m" sorts downwards.'),
        "limit": _typed("integer", "Cuts exactly, even through a tie.", minimum=0),
        "fill": _typed("boolean", "Adds the time buckets that have no rows."),
        "query": _typed("object", guide("full_form")),
    }
) | {"description": guide("short_form")}

TOOLS = [
    Tool(
        name="describe",
        description="Call this first. With no lens, lists the lenses. With one, gives all that you"
        " may ask of it: metrics, entities with their fields, relationships, terms, the calendar"
        " and what it refuses. Use a metric's name and a field's path in query.",
        input_schema=_object(
            {
                "lens": _typed("string", "A lens's name."),
                "parts": _typed(
                    "array",
                    "Only these, where the whole is too long.",
                    items={"type": "string", "enum": list(PARTS)},
                ),
            }
        ),
        annotations=READS,
    ),
    Tool(
        name="values",
        description="Lists a field's stored values, sorted. Use it to spell a filter's value.",
        input_schema=_object(
            {
                "field": _typed("string", "A field's path from describe."),
                "lens": _typed("string", "A lens's name."),
                "search": _typed("string", "Plain text to contain, whatever its case or accents."),
                "limit": _typed("integer", "At most so many.", minimum=1, maximum=1000)
                | {"default": DEFAULT_VALUES},
            },
            "field",
            "lens",
        ),
        annotations=READS,
    ),
    Tool(
        name="query",
        description="Answers a request in JSON, and is the exact way to ask. The short form gives"
        ' metrics by groups. The full form, {"query": {...}}, also gives shares, growth, top N in'
        " each group, thresholds, summaries, rolling windows, plain aggregates and lists of rows,"
        " so never calculate from rows yourself. Check that the result's reading says what you"
        " meant.",
        input_schema=_object({"request": REQUEST, **ASKING}, "request"),
        annotations=READS,
    ),
    Tool(
        name="ask",
        description="Answers one short question in plain English that uses the lens's words. It"
        " also finds answers that an analyst has certified. Check that the result's reading says"
        " what you meant. For a question of several steps, or one that is declined, use query.",
        input_schema=_object(
            {
                "question": _typed("string", "The question, or a reply to a clarification."),
                "follows": _typed("string", "The last result's reading, to follow on or reply."),
                **ASKING,
            },
            "question",
        ),
        annotations=READS,
    ),
    Tool(
        name="flag",
        description="Sends an answer to the lens's reviewers. Use it when the user disputes one.",
        input_schema=_object(
            {
                "trace_id": _typed("string", "That result's trace_id.", format="uuid"),
                "note": _typed("string", "What looks wrong.", minLength=1),
            },
            "trace_id",
            "note",
        ),
        annotations=WRITES,
    ),
]
