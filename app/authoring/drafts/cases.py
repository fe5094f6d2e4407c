"""A draft's cases. A case goes by its path in data/ without an ending, such as secret/01."""

import re
from collections.abc import Iterable, Mapping
from itertools import chain

from app.authoring.drafts.tasks import Offer
from app.authoring.drafts.tree import Tree, as_list, as_mapping
from app.core.errors import Invalid
from judge.authoring.strengthening import unused_name
from judge.model.blobs import Blob, BlobStore
from judge.model.messages import Message, msg
from judge.packages.case_files import is_input, role_and_case
from judge.packages.extras import EXTRAS
from judge.packages.icpc.data import judging_order
from judge.packages.package import Package
from judge.packages.tree import File

_CASE = re.compile(r"data/((?:sample|secret)/.+)\.in")
_ENDINGS = r"\.(?:(?:in|ans)(?:\.statement|\.download)?|out|yaml|interaction)"


def cases_of(tree: Tree) -> list[str]:
    return sorted((match[1] for match in map(_CASE.fullmatch, tree.entries) if match), key=judging_order)


def names_of(tree: Tree) -> dict[str, str]:
    """What results and reports call each case."""
    renamed = as_mapping(tree.settings(EXTRAS).get("case_names"))
    return {case: str(renamed.get(case, case)) for case in cases_of(tree)}


def blank_cases(tree: Tree) -> list[str]:
    """The cases that were added and never filled in. If all are so, the problem is one with no input."""
    cases = cases_of(tree)
    blank = [
        case for case in cases if not tree.file(f"data/{case}.in").size and f"data/{case}.ans" not in tree
    ]
    return blank if blank != cases else []


def groups_of(tree: Tree) -> list[str]:
    """The folders that can take hidden cases: those of the scored groups, or else secret itself."""
    found = (re.fullmatch(r"data/(secret/[^/]+)/test_group\.yaml", path) for path in tree.under("data"))
    return [match[1] for match in found if match] or ["secret"]


def add_case(tree: Tree, folder: str) -> str:
    """Adds an empty case after the folder's others."""
    taken = [each for pair in names_of(tree).items() for each in pair]
    inside = [case[len(folder) + 1 :] for case in taken if case.startswith(f"{folder}/")]
    numbers = [match[0] for name in inside if (match := re.match("[0-9]{1,9}", name))]
    last = max(numbers, key=int, default="00")
    case = f"{folder}/{int(last) + 1:0{len(last)}}"
    tree.write(f"data/{case}.in", "")
    return case


def still_wanted(tree: Tree, offers: Iterable[Offer]) -> list[Offer]:
    """Returns the offered cases that the draft lacks, and for whose folder it still has others."""
    inputs = {tree.entries[f"data/{case}.in"].blob for case in cases_of(tree)}
    folders = {case.rpartition("/")[0] for case in cases_of(tree)}
    return [each for each in offers if Blob.of(each.input.encode()) not in inputs and each.folder in folders]


def add_offered_cases(tree: Tree, offers: Iterable[Offer]) -> None:
    for offer in still_wanted(tree, offers):
        case = unused_name(offer.folder, chain(*names_of(tree).items()))
        tree.write(f"data/{case}.in", offer.input)
        tree.write(f"data/{case}.ans", offer.answer)


def remove_case(tree: Tree, case: str) -> None:
    tree.file(f"data/{case}.in")
    name = names_of(tree).get(case)
    explanation = re.escape(f"tutor/samples/{case.removeprefix('sample/')}") + r"\.[\w-]+\.md"
    own = re.compile(f"data/{re.escape(case)}{_ENDINGS}|{explanation}")
    for path in list(filter(own.fullmatch, tree.entries)):
        tree.remove(path)
    if name in as_list((extras := tree.settings(EXTRAS)).get("deliberate_ties")):
        extras["deliberate_ties"].remove(name)
        tree.write_settings(EXTRAS)


def read_case_files(
    tree: Tree, files: Mapping[str, File], folder: str, store: BlobStore, encoding: str | None
) -> tuple[dict[str, Blob | None], list[Message]]:
    """Stores files with names such as 1.in and 1.out as UTF-8. Returns them by path, and remarks on them.

    An answer whose input has been replaced is given as None, since it is that of another input.
    """
    package, blobs, origins = Package(dict(files), store, encoding), {}, dict[str, str]()
    paths = {name: case for case, name in names_of(tree).items()}
    for name in files:
        if not (found := role_and_case(name)):
            reason = msg("draft_not_a_case", "its name is not like 1.in, 1.out or 1.ans")
            package.skip(name, reason, warn=True)
            continue
        role, (kind, case) = found[0], found[1].split("/", 1)
        ending = ".in" if is_input(role) else ".ans"
        case = f"{kind if kind == 'sample' else folder}/{case}"
        path = f"data/{paths.get(case, case)}{ending}"
        if origins.setdefault(path, name) != name:
            raise Invalid(
                msg(
                    "draft_case_twice",
                    "{first} and {second} would be the same file. Leave one out.",
                    first=origins[path],
                    second=name,
                )
            )
        blobs[path] = package.case_data(name)
    stale = [
        answer
        for path, blob in blobs.items()
        if path in tree and tree.entries[path].blob != blob
        if (answer := path.rpartition(".")[0] + ".ans") in tree and answer not in blobs
    ]
    removals = [
        msg(
            "draft_answer_removed",
            "{name} replaced an input, so the old answer was removed. "
            "Add its answer, or the reference makes it.",
            name=origins[answer.removesuffix(".ans") + ".in"],
        )
        for answer in stale
    ]
    return blobs | dict.fromkeys(stale), [*removals, *package.warnings]
