from django.contrib.auth.hashers import PBKDF2PasswordHasher


class Quick(PBKDF2PasswordHasher):
    """For the tests' own process. A live server can still check these, and makes real ones."""

    iterations = 1
