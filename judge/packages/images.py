"""The pictures and PDF documents that a problem's Markdown shows, both written as images."""

import posixpath
import re
from collections.abc import Iterable, Sequence
from urllib.parse import quote

from judge.model.blobs import Blob
from judge.model.messages import msg
from judge.model.problem import ProblemError, Text
from judge.packages import limits
from judge.packages.markdown import shown_images
from judge.packages.package import Package

RASTER_ENDINGS = (".png", ".jpg", ".jpeg", ".gif", ".webp")
PDF = ".pdf"
SHOWN_ENDINGS = (*RASTER_ENDINGS, PDF)

_SIGNATURES = {
    ".png": rb"\x89PNG\r\n",
    ".jpg": rb"\xff\xd8\xff",
    ".gif": rb"GIF8[79]a",
    ".webp": rb"RIFF.{4}WEBP",
    PDF: rb".{0,1000}?%PDF-",
}


def shown_ending(data: bytes) -> str | None:
    """The usual ending for a file that begins like this, if it is of a kind that we show."""
    return next((ending for ending, start in _SIGNATURES.items() if re.match(start, data, re.DOTALL)), None)


def pdf_statement(name: str) -> str:
    """Returns the Markdown of a statement that is the PDF of this name."""
    return f"![PDF]({quote(name)})\n"


def read_images(package: Package, folders: Sequence[str], texts: Iterable[Text]) -> dict[str, Blob]:
    """Takes from the package only the images that a text shows, by the name that the text uses."""
    found = shown_images(texts)
    if not found.is_complete:
        package.warnings.append(
            msg(
                "images_text_too_costly",
                "a text is too long or intricate to render, so its images will not show",
            )
        )
    images: dict[str, Blob] = {}
    for shown in sorted(found.names):
        name = next((path for folder in folders if (path := posixpath.join(folder, shown)) in package), None)
        if name is None:
            package.warnings.append(
                msg(
                    "image_not_found",
                    "{name} will not show: it is not beside the statement",
                    name=shown,
                )
            )
        elif not (name.lower().endswith(SHOWN_ENDINGS) and shown_ending(package.head(name))):
            reason = msg(
                "image_not_raster", "only PNG, JPEG, GIF and WebP images, and PDF documents, are shown"
            )
            package.skip(name, reason, warn=True)
        elif len(images) == limits.MAX_IMAGES:
            raise ProblemError(
                msg(
                    "images_too_many",
                    "{name}: the problem shows more than {limit} images",
                    name=name,
                    limit=limits.MAX_IMAGES,
                )
            )
        else:
            images[shown] = package.verbatim(name, limits.MAX_IMAGE_BYTES)
    return images
