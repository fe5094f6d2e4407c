"""Prints reports on packages and collections, from the JSON form that the API gives them."""

from collections import Counter

from app.cli.results import Json
from app.cli.terminal import say
from judge.model.messages import Message, msg

_SHOWN_CASES = 3
_OUTCOMES = {
    "created": (msg("cli_import_created", "added"), "green"),
    "replaced": (msg("cli_import_replaced", "replaced"), "green"),
    "unchanged": (msg("cli_import_unchanged", "already here"), ""),
    "exists": (msg("cli_import_exists", "not replaced"), "yellow"),
    "refused": (msg("cli_import_refused", "refused"), "red"),
}
# The server's refusals serve the pages too, so they name no option.
_OPTIONS = {
    "upload_undoes_edits": "--overwrite",
    "import_would_replace": "--replace",
    "several_problems": "emberjudge problem import",
    "time_limit_underivable": "--time-limit-ms",
    "time_limit_not_derived": "--time-limit-ms",
    "timing_rules_unsupported": "--time-limit-ms",
    "hydro_time_limits_differ": "--time-limit-ms",
    "encoding_ambiguous": "--encoding",
    "not_text": "--encoding",
}


def explain(error: Json) -> Message:
    """A refusal from the server, with the option that answers it."""
    if option := _OPTIONS.get(error["code"]):
        return msg("cli_use_option", "{detail} (Use {option}.)", detail=error["detail"], option=option)
    return msg("cli_server_says", "{detail}", detail=error["detail"])


def show_report(report: Json) -> None:
    for note in report["notes"]:
        say(msg("cli_note", "note: {text}", text=note), "dim")
    for solution in report["solutions"]:
        say(_solution_line(solution["name"], len(solution["failed"]), solution["slowest_ms"]))
    for mistake in report["mistakes"]:
        cases = _first_few(mistake["failed"])
        say(msg("cli_mistake_caught", "mistake {name}: caught by {cases}", name=mistake["name"], cases=cases))
    for warning in report["warnings"]:
        say(msg("cli_warning", "warning: {text}", text=warning), "yellow")
    for change in report["changes"]:
        say(change, "bold")
    summary, limit_ms = report["summary"], report["time_limit_ms"]
    say(
        msg("cli_report_summary", "{summary}; time limit {ms} ms", summary=summary, ms=limit_ms)
        if limit_ms
        else summary,
        "green" if report["verified"] else "yellow",
    )


def show_import(rows: list[Json]) -> None:
    for row in rows:
        label, style = _OUTCOMES[row["status"]]
        name = "  ".join(filter(None, (row["source"], row["title"])))
        target = f" → {row['slug']}" if row["slug"] else ""
        say(msg("cli_import_row", "{outcome}: {name}", outcome=label, name=name + target), style)
        for text in [explain(row["error"])] if row["error"] else row["changes"] + row["warnings"]:
            say(msg("cli_indented", "    {text}", text=text), "dim")
    counts = Counter(row["status"] for row in rows)
    parts = [
        msg("cli_import_count", "{count} {outcome}", count=counts[status], outcome=label)
        for status, (label, _) in _OUTCOMES.items()
        if counts[status]
    ]
    if parts:
        say(msg("cli_import_summary", "In all: {counts}.", counts=parts), "bold")


def _solution_line(name: str, failed: int, slowest_ms: int) -> Message:
    if not failed:
        return msg("cli_solution_passes", "{name}: passes, slowest {ms} ms", name=name, ms=slowest_ms)
    return msg(
        "cli_solution_fails",
        "{name}: fails {count} cases, slowest {ms} ms",
        name=name,
        count=failed,
        ms=slowest_ms,
    )


def _first_few(names: list[str]) -> Message | list[str]:
    shown, others = names[:_SHOWN_CASES], len(names) - _SHOWN_CASES
    return msg("cli_and_more", "{names} and {count} more", names=shown, count=others) if others > 0 else shown
