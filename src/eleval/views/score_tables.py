"""The tables of `eleval score`."""

from collections.abc import Iterable, Iterator

from eleval.scores.leaderboard import Leaderboard
from eleval.scores.records import PRF
from eleval.scores.result import Result
from eleval.views.table import UNDEFINED, Table, duration, number, percent

# Every table carries these notes; the rest go to standard error.
TABLE_NOTES = ("unanswered_documents", "recipe", "tuned_threshold", "spans_were_given")
MAX_TYPES = 10

GROUP_TITLES = {
    "missed": "Missed",
    "false_detection": "False detections",
    "disambiguation": "Wrong entity",
    "hyperlink": "On hyperlinks",
    "coreference": "Coreference",
}


def main_table(board: Leaderboard) -> Table:
    """Systems by measures on one benchmark, and systems by benchmarks on several."""
    first = board.runs[0]
    method = method_of(first)
    if len(board.benchmarks) == 1:
        header, rows = _by_measure(board)
        caption = f"Micro-averaged scores in % on {first.benchmark} ({method})"
    else:
        header, rows = _by_benchmark(board)
        headline = "Accuracy on given spans" if first.given_spans else "Micro linking F1"
        caption = f"{headline} in % ({method})"
    if any(run.speed for run in board):
        header.append("Time/document")
        for row in rows:
            row.append(_mean_time(board.by_system[row[0]].values()))
    return Table(header, rows, caption, table_notes(board), signature_lines(board))


def _mean_time(runs: Iterable[Result]) -> str:
    speeds = [run.speed for run in runs if run.speed]
    documents = sum(speed.documents for speed in speeds)
    return duration(sum(speed.seconds for speed in speeds) / documents) if speeds else UNDEFINED


def method_of(run: Result) -> str:
    settings = run.settings
    method = f"{settings.protocol} protocol"
    if not run.given_spans:
        method += ", NIL ignored" if settings.nil == "ignore" else ", NIL required"
    return method + ("" if settings.threshold is None else f", scores from {settings.threshold:g}")


def run_table(run: Result) -> Table:
    rows = [
        [
            name,
            *prf_cells(run_prf),
            percent(macro.precision),
            percent(macro.recall),
            percent(macro.f1),
        ]
        for name, run_prf, macro in (
            ("linking", run.linking, run.macro.linking),
            ("recognition", run.recognition, run.macro.recognition),
        )
    ]
    links = run.disambiguation
    notes = [
        f"Disambiguation accuracy {percent(links.accuracy)}: "
        f"{links.correct:,} right, {links.wrong:,} wrong"
    ]
    if given := run.given_spans:
        accuracies = f"{percent(given.accuracy)}, in-KB {percent(given.in_kb_accuracy)}"
        notes.insert(0, f"Accuracy on given spans {accuracies}")
    if speed := run.speed:
        notes.append(f"Speed {duration(speed.seconds_per_document)} a document, by {speed.linker}")
    over = run.macro.linking.documents.f1
    notes.append(
        f"Macro scores are means over documents (linking F1: {over:,} where it is defined)"
    )
    main = main_table(Leaderboard([run]))
    caption = f"{run.system}: {main.caption.replace('Micro-averaged scores', 'scores')}"
    header = ["", *PRF_HEADER, "Macro P", "Macro R", "Macro F1"]
    return Table(header, rows, caption, [*notes, *main.notes])


def type_tables(run: Result) -> Iterator[Table]:
    mention_types = run.mention_types.items() if run.mention_types else ()
    entity_types = [(run.type_names[name], prf) for name, prf in run.entity_types.items()]
    for title, scores in (("Mention type", mention_types), ("Entity type", entity_types)):
        rows = [[name, *prf_cells(prf)] for name, prf in scores if prf.tp + prf.fp + prf.fn]
        notes = [f"and {len(rows) - MAX_TYPES} more in --format json"] * (len(rows) > MAX_TYPES)
        if len(rows) > 1:
            yield Table([title, *PRF_HEADER], rows[:MAX_TYPES], notes=notes)


def error_table(run: Result) -> Table:
    rows = []
    for group, categories in run.errors.items():
        found = [(name, count) for name, count in categories.items() if count.errors]
        if found and found[0][0] != "all":
            rows.append([GROUP_TITLES[group], "", ""])
        for name, count in found:
            label = GROUP_TITLES[group] if name == "all" else f"  {name}"
            rows.append([label, number(count.errors), number(count.total)])
    return Table(["Errors", "Count", "Out of"], rows)


def error_tables(board: Leaderboard) -> Iterator[Table]:
    """A table for each group of categories. Over several benchmarks, a system's errors add up."""
    systems = board.by_system
    for group, title in GROUP_TITLES.items():
        counts = {system: _errors(systems[system].values(), group) for system in board.means}
        names = dict.fromkeys(name for found in counts.values() for name in found)
        shown = [
            name
            for name in names
            if any(found.get(name) for found in counts.values()) and "candidates" not in name
        ]
        if shown:
            rows = [[s, *(number(found.get(n)) for n in shown)] for s, found in counts.items()]
            yield Table([title, *shown], rows)


def _errors(runs: Iterable[Result], group: str) -> dict[str, int]:
    sums: dict[str, int] = {}
    for run in runs:
        for name, count in run.errors[group].items() if run.errors[group] else ():
            sums[name] = sums.get(name, 0) + count.errors
    return sums


PRF_HEADER = ("Precision", "Recall", "F1", "TP", "FP", "FN")


def prf_cells(prf: PRF) -> list[str]:
    ratios = map(percent, (prf.precision, prf.recall, prf.f1))
    return [*ratios, *map(number, (prf.tp, prf.fp, prf.fn))]


def _by_measure(board: Leaderboard) -> tuple[list[str], list[list[str]]]:
    runs = [run for system in board.means for run in board.by_system[system].values()]
    rows = []
    for run in runs:
        given = run.given_spans
        ratios = [given.accuracy, given.in_kb_accuracy] if given else []
        ratios += [run.linking.precision, run.linking.recall, run.linking.f1]
        ratios += [] if given else [run.recognition.f1, run.disambiguation.accuracy]
        rows.append([run.system, *map(percent, ratios)])
    if runs[0].given_spans:
        return ["System", "Accuracy", "In-KB accuracy", "Precision", "Recall", "F1"], rows
    return [
        "System",
        "Precision",
        "Recall",
        "F1",
        "Recognition F1",
        "Disambiguation accuracy",
    ], rows


def _by_benchmark(board: Leaderboard) -> tuple[list[str], list[list[str]]]:
    rows = []
    for system, mean in board.means.items():
        runs = board.by_system[system]
        cells = [percent(runs[b].headline) if b in runs else UNDEFINED for b in board.benchmarks]
        rows.append([system, *cells, percent(mean)])
    return ["System", *board.benchmarks, "Mean"], rows


def table_notes(board: Leaderboard) -> list[str]:
    notes = [
        note.message
        if note.kind != "unanswered_documents"
        else f"{run.system} on {run.benchmark}: {note.message}"
        for run in board
        for note in run.notes
        if note.kind in TABLE_NOTES
    ]
    return list(dict.fromkeys(notes))


def signature_lines(board: Leaderboard) -> list[str]:
    if len({run.signature for run in board}) == 1:
        return [f"Signature: {board.runs[0].signature}"]
    # Under --only-answered, each run may be on a gold of its own.
    apart = board.runs[0].settings.only_answered
    lines = (f"{f'{r.system} on ' * apart}{r.benchmark}: {r.signature}" for r in board)
    return [f"Signature of {line}" for line in dict.fromkeys(lines)]
