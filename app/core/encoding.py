"""The parameter by which a caller states the encoding of a file that it sends."""

from typing import Annotated

from fastapi import Query

StatedEncoding = Annotated[
    str | None, Query(description="The text's encoding, such as `gbk` or `windows-1252`. Default: a guess.")
]
