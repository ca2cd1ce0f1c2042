import logging

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin

from games.web.outages import OUTAGE
from games.web.records import View
from games.web.refusals import Refusal

logger = logging.getLogger(__name__)

POLICY = (
    "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'; img-src 'self' data:"
)
UNAVAILABLE = "The database is not answering. Nothing is lost: try again in a moment."
RETRY_SECONDS = "2"


def content_security_policy(view: View) -> View:
    def guarded(request: HttpRequest) -> HttpResponse:
        response = view(request)
        response["Content-Security-Policy"] = POLICY
        return response

    return guarded


def is_api(request: HttpRequest) -> bool:
    return request.path.startswith("/api/")


def unavailable(request: HttpRequest, detail: str = UNAVAILABLE) -> HttpResponse:
    """A 503 that needs no database. A page that was only being read reloads itself."""
    headers = {"Retry-After": RETRY_SECONDS, "Cache-Control": "no-store"}
    if is_api(request):
        return JsonResponse({"detail": detail}, status=503, headers=headers)
    if retries := request.method == "GET":
        headers["Refresh"] = RETRY_SECONDS
    page = render_to_string("503.html", {"retries": retries})
    return HttpResponse(page, status=503, headers=headers)


def database_failed(request: HttpRequest, error: Exception) -> HttpResponse:
    logger.warning("The database failed a request: %s", error)
    return unavailable(request)


class Refusals(MiddlewareMixin):
    """Words every refusal for its reader: JSON under /api/, and a page elsewhere."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, OUTAGE):
            return database_failed(request, error)
        if not isinstance(error, Refusal):
            return None
        response: HttpResponse
        if is_api(request):
            response = JsonResponse({"detail": str(error)}, status=error.status)
        else:
            words = {"title": error.title, "detail": str(error)}
            response = render(request, "refusal.html", words, status=error.status)
        for name, value in error.headers.items():
            response[name] = value
        return response

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        is_json = response.get("Content-Type", "").startswith("application/json")
        if is_api(request) and response.status_code in (404, 405) and not is_json:
            detail = f"The API has no {request.method} route at this path."
            response.content = JsonResponse({"detail": detail}).content
            response["Content-Type"] = "application/json"
        return response
