"""Makes and hashes passwords, and lets whoever asked for some read them again.

The server never stores a password. A caller may send a secret key of their own, and each password is then
derived from that key and a random salt. The account keeps a receipt: the key's digest, and the salt. With the
key alone, a page that was closed too early gets the list again, and only the passwords that still work.
"""

import hmac
import secrets
from typing import NamedTuple

import argon2

from app.accounts.tokens import digest
from app.core.threads import Threads

HASHING = Threads(2)
"""For whatever hashes a password, which takes 30 ms of a processor."""

_HASHER = argon2.PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)
_UNAMBIGUOUS = "abcdefghjkmnpqrstuvwxyz"


class Password(NamedTuple):
    hash: str
    made: str | None  # the password itself, if it was made here and must be shown
    receipt: str | None

    def columns(self) -> dict[str, str | None]:
        return {"password_hash": self.hash, "password_receipt": self.receipt}


def make_password(given: str | None, key: str | None = None) -> Password:
    """Hashes the password that was given, or else a new one."""
    salt = "" if given else secrets.token_hex(16)
    made = None if given else _derive(key or secrets.token_hex(16), salt)
    return Password(_HASHER.hash(made or given or ""), made, key and receipt_prefix(key) + salt)


def receipt_prefix(key: str) -> str:
    return f"{digest(key)}:"


def recall_password(key: str, receipt: str) -> str | None:
    """The password that was made with this key, or None if it was given and not made."""
    salt = receipt.removeprefix(receipt_prefix(key))
    return _derive(key, salt) if salt else None


def is_right(password_hash: str, password: str) -> bool:
    try:
        return _HASHER.verify(password_hash, password)
    except argon2.exceptions.VerifyMismatchError:
        return False


def _derive(key: str, salt: str) -> str:
    """Easy to read from paper, and never taken for a number or a formula by a spreadsheet."""
    number, base = int.from_bytes(hmac.digest(key.encode(), salt.encode(), "sha256")), len(_UNAMBIGUOUS)
    letters = "".join(_UNAMBIGUOUS[number // base**position % base] for position in range(12))
    return f"{letters[:4]}-{letters[4:8]}-{letters[8:]}"
