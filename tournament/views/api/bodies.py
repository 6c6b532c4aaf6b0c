"""JSON in and out, and the limits on what comes in."""

import json
import math
from typing import Annotated, Any, Literal

from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja.errors import HttpError
from ninja.parser import Parser
from ninja.renderers import JSONRenderer
from pydantic import BaseModel, ConfigDict, Field, StrictInt, StringConstraints

from tournament.archive.values import UNSTORABLE

LARGEST_BODY = 1_000_000
DEEPEST_NESTING = 10

OneLine = Annotated[str, StringConstraints(strip_whitespace=True, pattern=r"^[^\x00-\x1f\x7f]*$")]
Count = Annotated[StrictInt, Field(ge=1, le=9999)]


class Body(BaseModel):
    # A misspelt key is an error, where ignoring it would do something other than what was meant.
    model_config = ConfigDict(extra="forbid")


class Correction(Body):
    downstream: Literal["keep", "replay"] | None = Field(
        None, description="Needed if this changes who plays a match that has begun."
    )


class Renderer(JSONRenderer):
    json_dumps_params = {"ensure_ascii": False}


class LimitedParser(Parser):
    def parse_body(self, request: HttpRequest) -> dict[str, Any]:
        if len(request.body) > LARGEST_BODY:
            raise too_large()
        try:
            body = json.loads(request.body)
        except json.JSONDecodeError as error:
            raise HttpError(400, _("This is not JSON: the fault is at character %d.") % (error.pos + 1)) from None
        except RecursionError:
            raise _too_deep() from None
        except ValueError:
            raise HttpError(400, _("The body must be UTF-8, with numbers of an ordinary size.")) from None
        if not isinstance(body, dict):
            raise HttpError(422, _("The body must be a JSON object."))
        _check(body, depth=1)
        return body


def too_large() -> HttpError:
    return HttpError(413, _("A request's body can have at most %d bytes.") % LARGEST_BODY)


def _too_deep() -> HttpError:
    return HttpError(400, _("JSON can be nested at most %d deep.") % DEEPEST_NESTING)


def _check(value: object, depth: int) -> None:
    if isinstance(value, dict | list):
        if depth > DEEPEST_NESTING:
            raise _too_deep()
        for part in (*value, *value.values()) if isinstance(value, dict) else value:
            _check(part, depth + 1)
    elif isinstance(value, str) and UNSTORABLE.search(value):
        raise HttpError(400, _("Text cannot hold a NUL character or half of a surrogate pair."))
    elif isinstance(value, float) and not math.isfinite(value):
        raise HttpError(400, _("The body must be UTF-8, with numbers of an ordinary size."))
