"""Making secrets, and the hashes that are stored in their place."""

import hashlib
import secrets
import unicodedata

from argon2 import PasswordHasher

from dealsift_core.errors import InvalidInputError

MIN_PASSWORD_LENGTH = 10
MAX_PASSWORD_LENGTH = 1024


def new_token() -> str:
    """Letters and digits only, so that a double click selects all of it."""
    return secrets.token_hex(24)


def hash_token(token: str) -> str:
    """A fast hash is enough for 192 random bits, and lets a request find its key by index."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def hash_password(password: str) -> str:
    """Argon2id over the NFKC form, since keyboards compose accents in different ways."""
    if not MIN_PASSWORD_LENGTH <= len(password) <= MAX_PASSWORD_LENGTH:
        raise InvalidInputError(f"a password needs {MIN_PASSWORD_LENGTH} to {MAX_PASSWORD_LENGTH} characters")
    return PasswordHasher().hash(unicodedata.normalize("NFKC", password).encode(errors="surrogatepass"))
