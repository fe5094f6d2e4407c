"""Takes the code from a chat model's reply."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

_FENCE = re.compile(r"(?<!`)`{3,}+[ \t]*+([\w+#.-]*+)(?:[ \t:][^`]*+)?\s*+$")
_CLOSER_INDENT = 3  # beyond its opener's; a fence that is further in is part of the code


class _Block(NamedTuple):
    tag: str
    code: str
    is_closed: bool


def code_in(reply: str, tags: Collection[str], definition: re.Pattern[str] | None) -> str | None:
    """Returns the last fenced block that has the definition, or else the last in the language, or None.

    Replies often end in an example of use, or in its output, so the very last block would not do.
    """
    blocks = list(_blocks(reply))
    usable = [each for each in blocks if each.tag in (*tags, "")] or blocks
    if defining := [each for each in usable if definition and definition.search(each.code)]:
        return ([each for each in defining if each.is_closed] or defining)[-1].code
    if (
        blocks
        and not blocks[0].tag
        and not blocks[-1].is_closed
        and (head := reply.partition("```")[0]).strip()
    ):
        return head  # the prompt opened the fence, and the reply closes it
    return max(reversed(usable), key=_likelihood).code if usable else None


def _likelihood(block: _Block) -> tuple[bool, bool]:
    """A block with no tag may be output, and one that begins indented is the function's body."""
    return bool(block.tag), block.code[:1] in (" ", "\t")


def _blocks(reply: str) -> Iterator[_Block]:
    tag, indent, lines = None, 0, list[str]()
    for line in reply.removesuffix("\n").split("\n"):
        fence = _FENCE.search(line) if "```" in line else None
        spaces = len(line) - len(line.lstrip(" \t"))
        if tag is None:
            if fence and (fence[1] or fence.start() == spaces):
                tag, indent, lines = fence[1].lower(), spaces, []
        elif fence and not fence[1] and fence.start() == spaces <= indent + _CLOSER_INDENT:
            yield _Block(tag, "".join(lines), is_closed=True)
            tag = None
        else:
            lines.append(line[min(indent, spaces) :] + "\n")
    if tag is not None:
        code = "".join(lines).rstrip()
        yield _Block(tag, code.removesuffix("```") + "\n", is_closed=code.endswith("```"))
