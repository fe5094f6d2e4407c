"""The pictures that a problem's Markdown shows."""

import posixpath
import re
from collections.abc import Iterable
from urllib.parse import unquote

from judge.blobs import Blob
from judge.packages import limits
from judge.packages.package import Package
from judge.problem import ProblemError, Text

RASTER_ENDINGS = (".png", ".jpg", ".jpeg", ".gif", ".webp")

_RASTER = re.compile(rb"\x89PNG\r\n|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP", re.DOTALL)
_TARGET = r"[ \t]{0,9}(?:<([^<>\n]{1,300})>|((?:[^\s()]|\([^\s()]{0,30}\)){1,300}))"
_INLINE = re.compile(rf"!\[(?:[^\[\]]|\[[^\[\]]{{0,99}}\]){{0,999}}\]\({_TARGET}")
_DEFINITION = re.compile(rf"^ {{0,3}}\[[^\[\]\n]{{1,99}}\]:{_TARGET}", re.MULTILINE)


def read_images(package: Package, folders: list[str], texts: Iterable[Text]) -> dict[str, Blob]:
    """Images are public, so only those that a text shows are taken."""
    images: dict[str, Blob] = {}
    for shown in sorted({name for text in texts for each in text.values() for name in _shown_in(each)}):
        name = next((path for folder in folders if (path := posixpath.join(folder, shown)) in package), None)
        if name is None:
            package.warnings.append(f"the image {shown} will not show: it is not beside the statement")
        elif not (name.lower().endswith(RASTER_ENDINGS) and _RASTER.match(package.head(name))):
            package.skip(name, "only PNG, JPEG, GIF and WebP images are shown", warn=True)
        elif len(images) == limits.MAX_IMAGES:
            raise ProblemError(f"{name}: the problem shows more than {limits.MAX_IMAGES} images")
        else:
            images[shown] = package.verbatim(name, limits.MAX_IMAGE_BYTES)
    return images


def _shown_in(markdown: str) -> set[str]:
    targets = [angled or bare for angled, bare in _INLINE.findall(markdown)]
    defined = [angled or bare for angled, bare in _DEFINITION.findall(markdown)]
    targets += [target for target in defined if target.lower().endswith(RASTER_ENDINGS)]
    return {unquote(target).removeprefix("./") for target in targets}
