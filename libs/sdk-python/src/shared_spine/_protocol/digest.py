import base64
import hashlib


def base64url(data: bytes) -> str:
    return base64.urlsafe_b64encode(data).rstrip(b"=").decode()


def decode_base64url(text: str, length: int | None = None) -> bytes | None:
    """None unless `text` is the one spelling of its bytes: no padding, and no spare bit set."""
    try:
        data = base64.urlsafe_b64decode(text + "==")
    except ValueError:
        return None
    return data if base64url(data) == text and length in (None, len(data)) else None


def sha256(text: str, salt: bytes = b"") -> str:
    return base64url(hashlib.sha256(salt + text.encode()).digest())
