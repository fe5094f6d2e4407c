"""The pictures that a problem's Markdown shows."""

import posixpath
import re
from collections.abc import Iterable, Sequence

from judge.model.blobs import Blob
from judge.model.messages import msg
from judge.model.problem import ProblemError, Text
from judge.packages import limits
from judge.packages.markdown import shown_images
from judge.packages.package import Package

RASTER_ENDINGS = (".png", ".jpg", ".jpeg", ".gif", ".webp")

_SIGNATURES = {
    ".png": rb"\x89PNG\r\n",
    ".jpg": rb"\xff\xd8\xff",
    ".gif": rb"GIF8[79]a",
    ".webp": rb"RIFF.{4}WEBP",
}


def raster_ending(data: bytes) -> str | None:
    """The usual ending for an image that begins like this, if it is of a kind that we show."""
    return next((ending for ending, start in _SIGNATURES.items() if re.match(start, data, re.DOTALL)), None)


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
                    "the image {name} will not show: it is not beside the statement",
                    name=shown,
                )
            )
        elif not (name.lower().endswith(RASTER_ENDINGS) and raster_ending(package.head(name))):
            reason = msg("image_not_raster", "only PNG, JPEG, GIF and WebP images are shown")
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
