import secrets
import string

ID_LENGTH = 16  # 95 bits.


def new_id() -> str:
    """An id that cannot be guessed, and says nothing of what it names."""
    return "".join(secrets.choice(string.ascii_letters + string.digits) for _ in range(ID_LENGTH))
