"""Reads without a token come from the same sort of copy as a public page. Reads with one are always made afresh."""

import json
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest
from django.utils.cache import patch_vary_headers
from ninja.responses import NinjaJSONEncoder

from tournament.views.copies import ETags, copied, glance_at

Read = Callable[..., Any]


def public_read(*, running_scores: bool) -> Callable[[Read], Read]:
    """For a read of one event that returns exactly its declared `response`: ninja does not get to filter a copy."""

    def decorate(read: Read) -> Read:
        @wraps(read)
        def answer(request: HttpRequest, slug: str, **parts: Any) -> Any:
            seen = None if "HTTP_AUTHORIZATION" in request.META else glance_at(slug)
            if seen is None or not seen.is_public:
                return read(request, slug, **parts)

            def make(etags: ETags) -> tuple[str, str]:
                text = json.dumps(read(request, slug, **parts), cls=NinjaJSONEncoder, ensure_ascii=False)
                return etags.chosen(running_scores), text

            # A script may write with its token, and read the result back without it.
            response = copied(request, seen, make, content_type="application/json; charset=utf-8", exact_if_small=True)
            response["Cache-Control"] = "no-cache"
            patch_vary_headers(response, ["Authorization"])
            return response

        return answer

    return decorate
