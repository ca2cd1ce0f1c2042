"""Logs and metrics of requests. They name the route, never the path: some links are secrets."""

import logging
import time
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from prometheus_client import Histogram

logger = logging.getLogger(__name__)

View = Callable[[HttpRequest], HttpResponse]

REQUESTS = Histogram(
    "solitaire_request_seconds",
    "Time to answer a request",
    ["route", "status"],
    buckets=[0.01, 0.03, 0.1, 0.3, 1, 3],
)


def _route(request: HttpRequest) -> str:
    return f"/{request.resolver_match.route}" if request.resolver_match else "unknown"


def record_requests(view: View) -> View:
    def recorded(request: HttpRequest) -> HttpResponse:
        start = time.monotonic()
        response = view(request)
        seconds, route, status = time.monotonic() - start, _route(request), response.status_code
        REQUESTS.labels(route, status).observe(seconds)
        facts = {"method": request.method, "route": route, "status": status}
        logger.info("Request", extra=facts | {"ms": round(seconds * 1000)})
        return response

    return recorded


class WithoutPaths(logging.Filter):
    """Django's own reports of a failed request quote its path and query."""

    def filter(self, record: logging.LogRecord) -> bool:
        if isinstance(request := vars(record).pop("request", None), HttpRequest):
            record.msg, record.args = "A request to %s failed", (_route(request),)
        return True
