"""What the service refuses, and why. The API, the pages and the command line each show these in their way."""

from typing import ClassVar

from judge.model.messages import Message, MessageError


class Refusal(MessageError):
    """The message names the cause, and is safe to show to whoever asked."""

    status: ClassVar[int] = 400

    def __init__(self, message: Message, retry_after_s: int | None = None) -> None:
        super().__init__(message)
        self.detail = str(message)
        self.retry_after_s = retry_after_s


class Unauthenticated(Refusal):
    status = 401


class Forbidden(Refusal):
    status = 403


class NotFound(Refusal):
    status = 404


class Conflict(Refusal):
    status = 409


class TooLarge(Refusal):
    status = 413


class Invalid(Refusal):
    status = 422


class TooMany(Refusal):
    status = 429


class Unavailable(Refusal):
    status = 503
