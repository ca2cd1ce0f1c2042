"""The answer to an address that no route has."""

from django.http import HttpRequest, HttpResponse, HttpResponsePermanentRedirect
from django.urls import is_valid_path
from django.views.defaults import page_not_found


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    """An address that is wrong only by a trailing slash leads to its page."""
    if request.resolver_match is None and is_valid_path(request.path_info.rstrip("/")):
        path, mark, query = request.get_full_path().partition("?")
        return HttpResponsePermanentRedirect(path.rstrip("/") + mark + query, preserve_request=True)
    return page_not_found(request, exception)
