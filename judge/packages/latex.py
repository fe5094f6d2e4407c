"""LaTeX statements into Markdown, through pandoc when the `latex` extra is installed.

pandoc runs with --sandbox and so reads no files. Included files and images are looked up in the package.
"""

import posixpath
import re
import subprocess

from judge.model.messages import msg
from judge.model.problem import ProblemError
from judge.packages import limits
from judge.packages.images import RASTER_ENDINGS
from judge.packages.markdown import fenced
from judge.packages.package import Package

TIMEOUT_SECONDS = 10
MAX_INCLUDES = 100

_MARKDOWN = "commonmark+tex_math_dollars+pipe_tables+strikeout+footnotes-raw_html"
_MACROS = r"""
\newcommand{\problemname}[1]{}
\newcommand{\illustration}[3]{\par\includegraphics{#2}\par #3\par}
\newenvironment{Input}{\section*{Input}}{}
\newenvironment{Output}{\section*{Output}}{}
\newenvironment{Interaction}{\section*{Interaction}}{}
\renewenvironment{figure}[1][]{\par}{\par}
\newenvironment{wrapfigure}[3][]{\par}{\par}
\renewcommand{\caption}[2][]{\par #2\par}
\newcommand{\nextsample}{}
\newcommand{\remainingsamples}{}
"""
_COMMENT = re.compile(r"^[ \t]*%.*\n?", re.MULTILINE)
_INCLUDE = re.compile(r"\\(?:input|include)\{([^{}]{1,200})\}")
_IMAGE = re.compile(
    r"(\\includegraphics\*?(?:\[[^\]]{0,200}\])?|\\illustration\{[^{}]{0,50}\})\{([^{}]{1,200})\}"
)
_TABLE = re.compile(r"\\begin\{(tabular\w?|longtable)\}.{0,20000}?\\end\{\1\}", re.DOTALL)
_TRAILING_COMMENT = re.compile(r"(?<!\\)%.*")
_DRAWING = re.compile(r"\\begin\{(\w{0,10}picture|asy|circuitikz|tikzcd|forest)\}|\\(tikz|xymatrix)\b")
_NAME = re.compile(r"\\problemname\{((?:[^{}]|\{[^{}]{0,200}\}){1,200})\}")
_PLAIN_NAME = re.compile(r"^%%[ \t]*plainproblemname:(.*)", re.MULTILINE)


def read_latex(package: Package, name: str) -> tuple[str, str]:
    """A statement's title, which may be empty, and its text as Markdown."""
    source = package.text(name)
    whole = _with_includes(package, name, source)
    whole = re.sub(r"\\constant\{([\w.]+)\}", lambda use: _constant(package, use), whole)
    whole = _TABLE.sub(_on_one_line, whole)
    markdown = _convert(package, name, _IMAGE.sub(lambda use: _image(package, name, use), whole))
    if markdown is not None and (drawing := _DRAWING.search(whole)):
        package.warnings.append(
            msg(
                "latex_drawing_dropped",
                "{name}: a drawing ({kind}) cannot be shown, and was left out; include it as a PNG image",
                name=name,
                kind=drawing[1] or drawing[2],
            )
        )
    if markdown is None:
        markdown = fenced(whole.strip(), "latex")
    if len(markdown.encode()) > limits.MAX_TEXT_BYTES:
        raise ProblemError(
            msg(
                "latex_too_large",
                "{name}: larger than {limit} as Markdown",
                name=name,
                limit=limits.in_units(limits.MAX_TEXT_BYTES),
            )
        )
    return _title(source), markdown


def _title(source: str) -> str:
    if plain := _PLAIN_NAME.search(source):
        return plain[1].strip()
    name = _NAME.search(_COMMENT.sub("", source))
    return " ".join(re.sub(r"\\([&%#_$])|[{}]", r"\1", name[1]).replace("~", " ").split()) if name else ""


def _on_one_line(table: re.Match[str]) -> str:
    """pandoc keeps a line break within a formula, where it would end the row of a table."""
    *lines, last = table[0].split("\n")
    return " ".join([*(_TRAILING_COMMENT.sub("", line) for line in lines), last])


def _constant(package: Package, use: re.Match[str]) -> str:
    return package.constants.get(use[1], use[0])


def _with_includes(package: Package, name: str, source: str) -> str:
    source = _COMMENT.sub("", source)
    for _ in range(MAX_INCLUDES):
        use = _INCLUDE.search(source)
        if use is None:
            return source
        path = posixpath.normpath(posixpath.join(posixpath.dirname(name), use[1]))
        found = next((each for each in (path + ".tex", path) if each in package), None)
        if found is None:
            package.warnings.append(
                msg(
                    "latex_include_missing",
                    "{name}: includes {included}, which is not in the package",
                    name=name,
                    included=use[1],
                )
            )
        source = (
            source[: use.start()]
            + (_COMMENT.sub("", package.text(found)) if found else "")
            + source[use.end() :]
        )
        if len(source) > limits.MAX_TEXT_BYTES:
            break
    raise ProblemError(
        msg("latex_include_loop", "{name}: includes itself, or too many or too large files", name=name)
    )


def _image(package: Package, name: str, use: re.Match[str]) -> str:
    """LaTeX lets a name leave out its ending; a browser does not."""
    folder, given = posixpath.dirname(name), use[2].strip().removeprefix("./")
    stem = given.removesuffix(".pdf").removesuffix(".eps")
    choices = [*(stem + ending for ending in RASTER_ENDINGS), given, f"{stem}.pdf", f"{stem}.eps"]
    found = next((choice for choice in choices if f"{folder}/{choice}" in package), given)
    return f"{use[1]}{{{found}}}"


def _convert(package: Package, name: str, source: str) -> str | None:
    try:
        import pypandoc

        pandoc = pypandoc.get_pandoc_path()
    except (ImportError, OSError):
        package.notes.append(
            msg(
                "latex_needs_pandoc",
                "{name}: shown as LaTeX source; install emberjudge[latex] to convert it",
                name=name,
            )
        )
        return None
    options = ["--sandbox", "--from=latex", f"--to={_MARKDOWN}", "--wrap=none", "--shift-heading-level-by=1"]
    try:
        result = subprocess.run(
            [pandoc, "+RTS", "-M256m", "-RTS", *options],
            input=(_MACROS + source).encode(),
            capture_output=True,
            timeout=TIMEOUT_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise ProblemError(
            msg(
                "latex_timeout",
                "{name}: converting this LaTeX took over {seconds} s",
                name=name,
                seconds=TIMEOUT_SECONDS,
            )
        ) from None
    markdown = result.stdout.decode(errors="replace").replace("\r\n", "\n")
    if result.returncode == 0 and "[TABLE]" not in markdown:
        package.notes.append(msg("latex_converted", "{name}: converted from LaTeX to Markdown", name=name))
        return markdown
    cause = " ".join(result.stderr.decode(errors="replace").split())[:200] if result.returncode else ""
    reason = cause or msg("latex_table_too_complex", "a table is too complex for Markdown")
    package.warnings.append(
        msg("latex_not_converted", "{name}: shown as LaTeX source; {reason}", name=name, reason=reason)
    )
    return None
