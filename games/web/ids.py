import secrets
import string

ID_LENGTH = 16  # 95 bits.
_SIGNS = string.ascii_letters + string.digits


def new_id() -> str:
    """An id that cannot be guessed, and says nothing of what it names."""
    number = secrets.randbelow(len(_SIGNS) ** ID_LENGTH)  # One system call, not one a sign.
    return "".join(_SIGNS[number // len(_SIGNS) ** n % len(_SIGNS)] for n in range(ID_LENGTH))
