"""Structured logs on stderr: readable on a terminal, a JSON object a line anywhere else."""

import logging
import sys

import structlog


def configure_logs() -> None:
    shared: list[structlog.typing.Processor] = [
        structlog.processors.add_log_level,
        structlog.processors.TimeStamper(fmt="iso"),
        structlog.processors.format_exc_info,  # plain tracebacks: richer ones would print local secrets
    ]
    renderer: structlog.typing.Processor = structlog.processors.JSONRenderer()
    if sys.stderr.isatty():
        renderer = structlog.dev.ConsoleRenderer(
            repr_native_str=True, exception_formatter=structlog.dev.plain_traceback
        )
    structlog.configure(
        processors=[*shared, renderer], logger_factory=lambda: _Stderr(), cache_logger_on_first_use=True
    )
    handler = logging.StreamHandler()
    handler.setFormatter(structlog.stdlib.ProcessorFormatter(processor=renderer, foreign_pre_chain=shared))
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)


def announce(line: str) -> None:
    """Prints a line in one write. `print` may take two, and another thread's log record land in between."""
    sys.stdout.write(line + "\n")
    sys.stdout.flush()


class _Stderr:
    """A log that cannot be written, say on a full disk, must not stop the work that it describes."""

    def info(self, line: str) -> None:
        try:
            sys.stderr.write(line + "\n")
        except OSError:
            return

    warning = error = exception = info
