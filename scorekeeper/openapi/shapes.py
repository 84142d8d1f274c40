"""Shorthand for JSON Schema."""

from collections.abc import Iterable, Mapping
from typing import Any

Schema = dict[str, Any]

FLAG: Schema = {"type": "boolean"}
WORDS: Schema = {"type": "string"}
WHOLE: Schema = {"type": "integer"}
URL: Schema = {"type": "string", "format": "uri"}
DAY: Schema = {"type": "string", "format": "date"}


def named(name: str) -> Schema:
    return {"$ref": f"#/components/schemas/{name}"}


def whole(least: int, most: int) -> Schema:
    return {**WHOLE, "minimum": least, "maximum": most}


def text(longest: int) -> Schema:
    return {**WORDS, "maxLength": longest}


def one_of(values: Iterable[object]) -> Schema:
    return {"enum": list(values)}


def either(*schemas: Schema) -> Schema:
    return {"anyOf": list(schemas)}


def or_null(schema: Schema) -> Schema:
    return either(schema, {"type": "null"})


def many(item: Schema, most: int | None = None, least: int = 0) -> Schema:
    return {"type": "array", "items": item, "minItems": least} | ({"maxItems": most} if most else {})


def sent(fields: Mapping[str, Schema], *required: str) -> Schema:
    """An object that a script sends. The server refuses a key that it does not know."""
    return {
        "type": "object",
        "properties": dict(fields),
        "required": list(required),
        "additionalProperties": False,
    }


def answered(always: Mapping[str, Schema], sometimes: Mapping[str, Schema] | None = None) -> Schema:
    """An object that the server answers with. A later release may add to it."""
    return {"type": "object", "properties": {**(sometimes or {}), **always}, "required": list(always)}
