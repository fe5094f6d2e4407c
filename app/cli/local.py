"""What the commands that judge without a server share."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from app.core.bundled import built_in_packages
from app.core.errors import NotFound
from app.core.settings import Settings, usable_cpus
from judge.model.blobs import FolderStore
from judge.model.messages import msg
from judge.scheduling.scheduler import Scheduler, open_scheduler


def find_package(name: str | Path) -> Path:
    """A folder or zip of that name, or else the built-in problem."""
    path, built_in = Path(name), built_in_packages()
    if str(name) in built_in and not (path / "problem.yaml").exists():
        return built_in[str(name)]
    if not path.exists():
        raise NotFound(
            msg(
                "cli_no_package",
                "There is no package at {path}, and the built-in problems are: {names}.",
                path=name,
                names=list(built_in),
            )
        )
    return path


@contextmanager
def local_judge(package: Path) -> Iterator[tuple[Scheduler, FolderStore]]:
    settings = Settings()
    with tempfile.TemporaryDirectory(prefix="emberjudge-") as folder:
        private = [*settings.private_paths, package, Path(folder)]
        with open_scheduler(
            settings.runtimes(), usable_cpus(), private, folder=settings.folder_limits
        ) as scheduler:
            yield scheduler, FolderStore(Path(folder))
