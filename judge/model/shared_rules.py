"""Finds a problem's own checking rules, given those of each of its cases."""

from collections.abc import Iterable, Sequence

from judge.model.problem import Case, Comparison, Rules


def share_rules(cases: Sequence[Case]) -> tuple[Rules, tuple[Case, ...]]:
    """The problem's rules, and its cases with an override only where theirs differ.

    The rules are those of the hidden cases. Where these differ among themselves, the comparison is the
    loosest and there are no arguments, so that no input is held to more than the cases ask.
    """
    deciding = [case for case in cases if not case.sample] or cases
    stated = {case.rules or Rules() for case in deciding} or {Rules()}
    rules = Rules(
        comparison=_loosest([each.comparison for each in stated]),
        checker_args=_unanimous({each.checker_args for each in stated}),
        validator_args=_unanimous({each.validator_args for each in stated}),
    )

    def override(case: Case) -> Rules | None:
        own = case.rules or Rules()
        return None if own == rules else own

    return rules, tuple(case.model_copy(update={"rules": override(case)}) for case in cases)


def _loosest(comparisons: Sequence[Comparison]) -> Comparison:
    return Comparison(
        case_sensitive=all(each.case_sensitive for each in comparisons),
        space_sensitive=all(each.space_sensitive for each in comparisons),
        absolute_tolerance=_widest(each.absolute_tolerance for each in comparisons),
        relative_tolerance=_widest(each.relative_tolerance for each in comparisons),
    )


def _widest(tolerances: Iterable[float | None]) -> float | None:
    return max((each for each in tolerances if each is not None), default=None)


def _unanimous(arguments: set[tuple[str, ...]]) -> tuple[str, ...]:
    return next(iter(arguments)) if len(arguments) == 1 else ()
