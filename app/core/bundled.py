"""Finds the folders that ship with the code: inside the package once installed, beside it in a checkout."""

from pathlib import Path

_APP = Path(__file__).resolve().parents[1]


def bundled(name: str) -> Path:
    installed = _APP / "_bundled" / name
    return installed if installed.is_dir() else _APP.parent / name


def built_in_packages() -> dict[str, Path]:
    return {path.parent.name: path.parent for path in sorted(bundled("problems").glob("*/problem.yaml"))}


def private_folders() -> list[Path]:
    """Our code and the built-in answers, wherever they have been installed."""
    return [_APP, bundled("problems")]
