"""Shorthand for JSON Schema."""

from collections.abc import Iterable, Mapping
from itertools import groupby
from typing import Any

Schema = dict[str, Any]

ANYTHING: Schema = {}
NULL: Schema = {"type": "null"}
FLAG: Schema = {"type": "boolean"}
WORDS: Schema = {"type": "string"}
WHOLE: Schema = {"type": "integer"}
URL: Schema = {"type": "string", "format": "uri"}
DAY: Schema = {"type": "string", "format": "date"}
IGNORED_KEYS = "^(x_|score$)"


def named(name: str) -> Schema:
    return {"$ref": f"#/components/schemas/{name}"}


def explained(schema: Schema, description: str) -> Schema:
    return {**schema, "description": description}


def whole(least: int, most: int) -> Schema:
    return {**WHOLE, "minimum": least, "maximum": most}


def text(longest: int) -> Schema:
    return {**WORDS, "maxLength": longest}


def filled(longest: int) -> Schema:
    """Text with more in it than the spaces and controls that the server takes out."""
    return {**text(longest), "pattern": r"[^\s\x00-\x1f\x7f-\x9f]"}


def in_years(form: str, years: range) -> Schema:
    """JSON Schema has no bounds for a date, so they are a pattern for how it begins."""
    beginnings, year = [], years.start
    while year < years.stop:
        step = next(each for each in (1000, 100, 10, 1) if not year % each and year + each <= years.stop)
        beginnings.append(str(year // step))
        year += step
    runs = (list(run) for _, run in groupby(beginnings, lambda each: each[:-1]))
    pattern = "|".join(f"{run[0][:-1]}[{run[0][-1]}-{run[-1][-1]}]" for run in runs)
    schema = {**WORDS, "format": form, "pattern": f"^({pattern})"}
    return explained(schema, f"In a year from {years[0]} to {years[-1]}.")


def one_of(values: Iterable[object]) -> Schema:
    return {"enum": list(values)}


def either(*schemas: Schema) -> Schema:
    return {"anyOf": list(schemas)} if len(schemas) > 1 else schemas[0]


def or_null(schema: Schema) -> Schema:
    if "enum" in schema:
        return schema if None in schema["enum"] else {**schema, "enum": [*schema["enum"], None]}
    if isinstance(schema.get("type"), str):
        return schema if schema == NULL else {**schema, "type": [schema["type"], "null"]}
    return either(schema, NULL) if schema.keys() & {"$ref", "anyOf"} else schema


def many(item: Schema, most: int | None = None, least: int = 0) -> Schema:
    bounds = ({"minItems": least} if least else {}) | ({} if most is None else {"maxItems": most})
    return {"type": "array", "items": item, **bounds}


def sent(needed: Mapping[str, Schema], optional: Mapping[str, Schema] | None = None) -> Schema:
    """An object that a script sends, in which an optional field may also be null."""
    nullable = {name: or_null(schema) for name, schema in (optional or {}).items()}
    return only({**needed, **nullable}, *needed)


def only(fields: Mapping[str, Schema], *required: str) -> Schema:
    """The server refuses any other key, but for those that it ignores."""
    others = {"patternProperties": {IGNORED_KEYS: ANYTHING}, "additionalProperties": False}
    return {"type": "object", **where(fields, *required), **others}


def where(fields: Mapping[str, Schema], *required: str) -> Schema:
    """Says more of some fields of an object that is described elsewhere."""
    return {"properties": dict(fields)} | ({"required": list(required)} if required else {})


def having(**fields: Schema) -> Schema:
    """As `where`, for fields that must be there."""
    return {"type": "object", **where(fields, *fields)}


def when(condition: Schema, then: Schema, otherwise: Schema | None = None) -> Schema:
    return {"if": condition, "then": then} | ({"else": otherwise} if otherwise else {})


def unless(condition: Schema, then: Schema) -> Schema:
    return {"if": condition, "else": then}


def narrowed(schema: Schema, *conditions: Schema) -> Schema:
    """A code generator can pass over the conditions, and still has a plain type."""
    return {**schema, "allOf": list(conditions)}


def answered(always: Mapping[str, Schema], sometimes: Mapping[str, Schema] | None = None) -> Schema:
    """An object that the server answers with. A later release may add to it."""
    return {"type": "object", **where({**(sometimes or {}), **always}, *always)}
