"""What /api/openapi.json allows, as a program that fetched it would judge."""

import json
from functools import cache

import jsonschema_rs
from django.test import RequestFactory

from scorekeeper.openapi.routes import document

DESCRIPTION = json.loads(document(RequestFactory().get("/")).content)


def validator(schema):
    whole = {**schema, "components": DESCRIPTION["components"]}
    return jsonschema_rs.Draft202012Validator(whole, validate_formats=True)


@cache
def for_body(method, path):
    body = DESCRIPTION["paths"][path][method.lower()]["requestBody"]
    return validator(body["content"]["application/json"]["schema"])


@cache
def for_schema(name):
    return validator({"$ref": f"#/components/schemas/{name}"})


def places_in(value, path=()):
    """Every value within it, and the keys and indexes that lead there."""
    yield path, value
    if isinstance(value, dict | list):
        for step, each in value.items() if isinstance(value, dict) else enumerate(value):
            yield from places_in(each, (*path, step))


def values_of(*keywords):
    return [value for path, value in places_in(DESCRIPTION["components"]) if path and path[-1] in keywords]
