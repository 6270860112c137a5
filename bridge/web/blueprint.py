"""A blueprint that reads JSON and refuses bad fields in this service's own words."""

import json
from functools import lru_cache
from typing import Any
from urllib.parse import parse_qsl

import flask_smorest
from flask import request
from marshmallow import Schema, ValidationError
from webargs.flaskparser import FlaskParser

from bridge.roster.fields import first_refusal
from bridge.web.errors import ApiError
from bridge.web.request_schemas import Repeated

DEEPEST = 20
_LONGEST_REMEMBERED = 500
_TOO_DEEP = f"JSON can be nested {DEEPEST} levels deep, and this is deeper."


class _Parser(FlaskParser):
    def parse(self, argmap: Any, req: Any = None, **where: Any) -> Any:
        # webargs's own way, made for any framework and source, costs as much as the storing.
        is_query = where["location"] == "query"
        data = request.query_string if is_query else request.get_data()
        repeats = isinstance(argmap, Repeated) and len(data) <= _LONGEST_REMEMBERED
        return (_remembered if repeats else _loaded)(argmap, data, is_query)


def _loaded(schema: Schema, data: bytes, is_query: bool) -> Any:
    try:
        return schema.load(_query(data) if is_query else _json(data))
    except ValidationError as error:
        raise first_refusal(error.messages) from None


_remembered = lru_cache(maxsize=1024)(_loaded)


def _query(data: bytes) -> dict[str, str]:
    """Of a name that is given twice, the first value counts."""
    return dict(reversed(parse_qsl(data.decode(errors="replace"), keep_blank_values=True)))


def _json(data: bytes) -> Any:
    try:
        body = json.loads(data)
    except RecursionError:
        raise ApiError(400, "malformed_json", _TOO_DEEP) from None
    except ValueError as error:
        raise ApiError(400, "malformed_json", f"The body is not valid JSON: {error}") from None
    if data.count(b"[") + data.count(b"{") > DEEPEST and _is_too_deep(body):
        raise ApiError(400, "malformed_json", _TOO_DEEP)
    return body


def _is_too_deep(body: object) -> bool:
    level = [body]
    for _ in range(DEEPEST):
        groups = (
            one.values() if isinstance(one, dict) else one
            for one in level
            if isinstance(one, dict | list)
        )
        level = [inner for group in groups for inner in group if isinstance(inner, dict | list)]
        if not level:
            return False
    return True


class Blueprint(flask_smorest.Blueprint):  # type: ignore[misc]
    ARGUMENTS_PARSER = _Parser()
