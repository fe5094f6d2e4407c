"""`emberjudge doctor`."""

from app.cli.terminal import say
from app.settings import Settings
from judge.sandbox.checkup import check_host


def examine_host() -> int:
    settings = Settings()
    is_safe = True
    for finding in check_host(settings.runtimes(), settings.private_paths):
        mark, style = (
            ("ok", "green") if finding.works else ("FAILED", "red") if finding.needed else ("off", "yellow")
        )
        say(f"{mark:7}{finding.subject}: {finding.detail}", style)
        is_safe &= finding.works or not finding.needed
    say(
        "It is safe to serve here." if is_safe else "Do not serve here until the failures are mended.", "bold"
    )
    return 0 if is_safe else 1
