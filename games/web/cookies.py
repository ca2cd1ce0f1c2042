from django.conf import settings
from django.http import HttpResponse


def set_private_cookie(
    response: HttpResponse, name: str, value: str, seconds: int, salt: str = ""
) -> None:
    """Signed, and kept from scripts and other sites as the session's cookie is."""
    secure = settings.SESSION_COOKIE_SECURE
    response.set_signed_cookie(
        name, value, salt, max_age=seconds, secure=secure, httponly=True, samesite="Lax"
    )
