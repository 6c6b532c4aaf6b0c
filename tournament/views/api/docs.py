"""The API's reference page, drawn on the server from its OpenAPI description so that it needs no script."""

import json
import re
from collections.abc import Iterator
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe
from django.views.decorators.http import require_safe

from tournament.views.api.bodies import DEEPEST_NESTING, LARGEST_BODY
from tournament.views.api.routes import api

Schema = dict[str, Any]


@require_safe
def reference(request: HttpRequest) -> HttpResponse:
    # Through JSON, so that the page shows what a client would read.
    description = json.loads(json.dumps(api.get_openapi_schema(), default=str))
    shapes = description["components"]["schemas"]
    context = {
        "operations": list(_operations(description)),
        "shapes": [(name, _keys(shape), _type(shape)) for name, shape in sorted(shapes.items())],
        "largest_body": LARGEST_BODY,
        "deepest_nesting": DEEPEST_NESTING,
    }
    return render(request, "api/docs.html", context)


def _operations(description: Schema) -> Iterator[dict[str, Any]]:
    for path, methods in description["paths"].items():
        for method, operation in methods.items():
            [(status, response)] = operation["responses"].items()
            yield {
                "tag": operation["tags"][0],
                "method": method.upper(),
                "path": path.removeprefix("/api/v1"),
                "summary": operation["summary"],
                "description": _prose(operation.get("description", "")),
                "needs_token": bool(operation.get("security")),
                "body": _content(operation.get("requestBody", {})),
                "status": status,
                "answer": _content(response),
            }


def _content(message: Schema) -> str:
    return _type(message["content"]["application/json"]["schema"]) if "content" in message else ""


def _keys(shape: Schema) -> list[dict[str, Any]]:
    return [
        {
            "name": name,
            "type": _type(key),
            "is_optional": name not in shape.get("required", ()),
            "default": json.dumps(key["default"]) if key.get("default") not in (None, "", {}) else "",
            "description": _prose(key.get("description", "")),
        }
        for name, key in shape.get("properties", {}).items()
    ]


def _type(schema: Schema) -> SafeString:
    if reference := schema.get("$ref"):
        return format_html('<a href="#{0}">{0}</a>', reference.rpartition("/")[2])
    if options := schema.get("anyOf") or schema.get("allOf"):
        return mark_safe(" | ".join(map(_type, options)))
    if "enum" in schema:
        return escape(" | ".join(map(json.dumps, schema["enum"])))
    if schema.get("type") == "array":
        return format_html("[{}]", _type(schema["items"]))
    bounds = f" {schema['minimum']:g}–{schema['maximum']:g}" if {"minimum", "maximum"} <= set(schema) else ""
    return format_html("{}{}", schema.get("format") or schema.get("type", "any"), bounds)


def _prose(markdown: str) -> SafeString:
    return mark_safe(re.sub(r"`(.+?)`", r'<code class="text-body">\1</code>', escape(markdown)))
