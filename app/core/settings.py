"""Settings, from EMBERJUDGE_* environment variables. docs/reference/settings.md lists them."""

import os
from pathlib import Path
from typing import Annotated, Self

import platformdirs
from pydantic import (
    AfterValidator,
    Field,
    HttpUrl,
    SecretStr,
    StringConstraints,
    field_validator,
    model_validator,
)
from pydantic_settings import BaseSettings, SettingsConfigDict

from app.core.bundled import private_folders
from judge.languages import LANGUAGES, OTHER_FAMILIES, add_language, available_runtimes, language_named
from judge.languages.custom import CustomLanguage
from judge.sandbox.model import MIB, FolderLimits
from judge.sandbox.runtimes import DEFAULT_LANGUAGE, Runtime


def _known_language(name: str) -> str:
    if name not in LANGUAGES:
        raise ValueError(f"{name} is none of {', '.join(LANGUAGES)}")
    return name


def _checked_rate(rate: str) -> str:
    from limits import parse_many  # slow to import, and most commands need only the defaults

    parse_many(rate)
    return rate


def _as_origin(given: str) -> str:
    """Spells it as a browser does."""
    if given == "*":
        return given
    origin, _, rest = str(url := HttpUrl(given)).rpartition("/")
    if url.path != "/" or rest or url.username or "*" in origin:
        raise ValueError(f"{given} is not * or an origin, such as https://ide.example.com")
    return origin


Rate = Annotated[str, AfterValidator(_checked_rate), Field(validate_default=False)]
LanguageName = Annotated[str, StringConstraints(pattern=r"^[a-z0-9][a-z0-9.+_-]{0,31}$")]


def _checked_compiler_name(name: str) -> str:
    if language_named(name).is_python:
        *others, last = OTHER_FAMILIES
        raise ValueError(
            f"the name must be {', '.join(others)} or {last}, "
            "or one of those before a digit or a hyphen: cpp17"
        )
    return name


CompilerName = Annotated[LanguageName, AfterValidator(_checked_compiler_name)]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="EMBERJUDGE_", env_ignore_empty=True)

    data_dir: Path = Field(default_factory=lambda: platformdirs.user_data_path("emberjudge"))
    database_url: SecretStr | None = None
    admin_token: SecretStr | None = None
    languages: list[Annotated[str, AfterValidator(_known_language)]] | None = (
        None  # None: all that the host has
    )
    pythons: dict[LanguageName, str] = {}  # more interpreters: their paths by language name
    compilers: dict[CompilerName, Annotated[list[str], Field(min_length=1)]] = {}  # commands by language name
    toolchains: dict[LanguageName, CustomLanguage] = {}  # languages that are like none of ours
    libraries: dict[LanguageName, list[str]] = {}  # jars, link flags and the like, by language or family
    open_registration: bool = True
    allowed_origins: list[Annotated[str, AfterValidator(_as_origin)]] = []  # whose pages may call the APIs
    session_idle_s: int = Field(12 * 3600, ge=1, le=30 * 24 * 3600)  # without "Stay logged in"
    case_cache_mb: int = Field(128, ge=0)
    folder_mb: int = Field(FolderLimits().bytes // MIB, ge=1, le=65536)  # of a run's working folder
    folder_files: int = Field(FolderLimits().files, ge=10, le=100_000)

    max_pending: int = Field(2000, ge=1)  # submissions, for each user
    max_stored_mb: int = Field(100, ge=1)  # of sources and results, for each user
    allowance: int = Field(120, ge=1)  # submissions, for each user and problem
    allowance_per_hour: int = Field(60, ge=1)
    max_runs: int = Field(16, ge=1)  # at once, for each user
    max_waits: int = Field(256, ge=1)  # requests with `?wait=` at once, for each user
    max_streams: int = Field(32, ge=1)  # event streams at once, for each user
    max_connections: int = Field(4096, ge=16)
    client_timeout_s: int = Field(30, ge=1)  # for a client that neither sends nor reads
    idle_s: int = Field(300, ge=1)  # after which an unused zygote gives its memory back
    judge0_keep_s: int = Field(24 * 3600, ge=1)  # for results of the Judge0 API
    judge0_service_mb: int = Field(2048, ge=1)  # of those, for each service account and admin
    submission_rate: Rate = "600/minute"  # requests, for each user
    failed_login_rate: Rate = "10/minute"  # for each name from each address
    login_rate: Rate = "60/minute"  # the same, successful ones included
    registration_rate: Rate = "1000/10 minutes"  # for each address

    url: str = "http://127.0.0.1:8000"
    token: SecretStr | None = None

    @field_validator("data_dir")
    @classmethod
    def _absolute(cls, path: Path) -> Path:
        return path.expanduser().resolve()

    @model_validator(mode="after")
    def _add_languages(self) -> Self:
        for name, toolchain in self.toolchains.items():
            if name in (*LANGUAGES, *self.pythons, *self.compilers):
                raise ValueError(f"EMBERJUDGE_TOOLCHAINS: the name {name} is taken")
            add_language(toolchain.language(name))
        for name in self.libraries:
            if name not in (*LANGUAGES, *self.compilers, *self.toolchains) or language_named(name).is_python:
                raise ValueError(
                    f"EMBERJUDGE_LIBRARIES: {name} is none of {', '.join(OTHER_FAMILIES)} or your own"
                )
        return self

    @property
    def database(self) -> str | Path:
        if self.database_url:
            return self.database_url.get_secret_value()
        return self.data_dir / "emberjudge.sqlite3"

    @property
    def max_stored_bytes(self) -> int:
        return self.max_stored_mb << 20

    @property
    def folder_limits(self) -> FolderLimits:
        return FolderLimits(self.folder_mb * MIB, self.folder_files)

    @property
    def admin_token_file(self) -> Path:
        return self.data_dir / "admin-token"

    @property
    def private_paths(self) -> list[Path]:
        """What no judged program may read."""
        return [*private_folders(), self.data_dir]

    def runtimes(self) -> list[Runtime]:
        commands = {**self.compilers, **{name: language_named(name).command for name in self.toolchains}}
        found = available_runtimes(commands, self.pythons, self.libraries)
        if self.languages is None:
            return found
        wanted = {DEFAULT_LANGUAGE, *self.languages, *commands, *self.pythons}
        return [runtime for runtime in found if runtime.name in wanted]


def usable_cpus() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
