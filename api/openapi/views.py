import json
from functools import cache

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe
from drf_spectacular.generators import SchemaGenerator


@cache
def published() -> str:
    """Cached, because building it costs as much as hundreds of moves and anyone may request it."""
    document = SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]
    return json.dumps(document, indent=1, ensure_ascii=False) + "\n"


@require_safe
def schema(request: HttpRequest) -> HttpResponse:
    return HttpResponse(published(), content_type="application/json")
