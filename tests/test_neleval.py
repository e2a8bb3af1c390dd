"""neleval's measures: its own numbers, and none of its faults."""

import json
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

import eleval
from tests.documents import mention, score, spans

BENCHMARKS = ["kore50", "msnbc", "derczynski", "oke-2016-eval"]
SYSTEMS = ["ambiverse", "dbpedia-spotlight", "refined"]
OUTPUTS = [
    *(f"{b}/{s}.{kind}.json" for b in BENCHMARKS for s in SYSTEMS for kind in ("all", "extra")),
    *(f"msnbc/refined.{kind}.json" for kind in ("overlap", "weighted", "by-doc", "by-type")),
]


def their_rows(measures, field):
    """Our scores under neleval's names for rows and columns."""
    rows = {}
    for name, scores in measures.items():
        name = name.removeprefix("neleval:")
        if field is None:
            rows[name] = scores
        else:
            rows |= {f"{name};{field}={json.dumps(g)}": s for g, s in scores.groups.items()}
            rows[f"{name};{field}=<macro>"] = scores.macro
            rows[f"{name};{field}=<micro>"] = scores.micro
    columns = ("ptp", "fp", "rtp", "fn", "precision", "recall")
    return {
        name: {column: getattr(row, column) for column in columns} | {"fscore": row.f1}
        for name, row in rows.items()
    }


@pytest.mark.parametrize("output", OUTPUTS)
def test_gives_nelevals_numbers(data, output):
    path = data / "neleval" / output
    system, kind, _ = path.name.split(".")
    expected = json.loads(path.read_text())
    by, field = {"by-doc": ("document", "docid"), "by-type": ("type", "type")}.get(kind, [None] * 2)
    result = eleval.score(
        path.with_name(f"{system}.tsv"),
        path.with_name("gold.tsv"),
        measures=[f"neleval:{name}" for name in (["all"] if by or kind == "all" else expected)],
        type_weights=data / "neleval/type-weights.tsv" if kind == "weighted" else None,
        by=by,
    )
    rows = their_rows(result.measures, field)
    assert rows.keys() == expected.keys()
    for name, row in rows.items():
        assert row == pytest.approx(expected[name], abs=1e-9, rel=0), name


def test_no_stored_output_is_left_out(data):
    stored = {f"{path.parent.name}/{path.name}" for path in data.glob("neleval/*/*.json")}
    assert stored == set(OUTPUTS)


def test_the_command_gives_nelevals_table(cli, data):
    folder = data / "neleval/msnbc"
    arguments = ["--gold", folder / "gold.tsv", "--measure", "neleval:all", "--format", "json"]
    measures = cli("score", folder / "refined.tsv", *arguments).json["runs"][0]["measures"]
    _, *rows = map(str.split, (folder / "refined.all.tab").read_text().splitlines())
    assert len(rows) == len(measures) == 19
    for *numbers, name in rows:
        keys = ("ptp", "fp", "rtp", "fn", "precision", "recall", "f1")
        assert [round(measures[f"neleval:{name}"][k], 3) for k in keys] == list(map(float, numbers))


@pytest.fixture
def measure(write):
    """Scores lines of neleval's format, written with spaces and parted by commas."""

    def scored(name, gold, run, **options):
        gold, run = (
            write(file, lines.replace(", ", "\n").replace(" ", "\t") + "\n")
            for file, lines in (("gold.tsv", gold), ("run.tsv", run))
        )
        formats = {"run_format": "neleval", "gold_format": "neleval"}
        result = eleval.score(run, gold, measures=f"neleval:{name}", **formats, **options)
        return result.measures[f"neleval:{name}"]

    return scored


@pytest.mark.parametrize(
    ("modes", "rtp", "ptp"),
    [
        ("maxmax", 1.5, 12 / 7),
        ("maxsum", 1.5, 13 / 7),
        ("summax", 2, 12 / 7),
        ("sumsum", 2, 13 / 7),
    ],
)
def test_overlap_gives_credit_for_the_covered_share(measure, modes, rtp, ptp):
    found = measure(f"overlap-{modes}::span", "d 1 10 Q1, d 12 12 Q1", "d 1 5 Q1, d 6 12 Q1")
    assert (found.rtp, found.ptp) == pytest.approx((rtp, ptp))


def test_overlap_filters_before_it_counts(measure):
    lines = "d 0 3 Q1, d 5 8 NIL1"
    assert measure("overlap-maxmax:is_linked:span", lines, lines).f1 == 1


def test_overlap_finds_partners_among_nested_mentions(measure):
    found = measure("overlap-maxmax::span", "d 0 9 Q1, d 2 3 Q2", "d 6 9 Q1")
    assert (found.ptp, found.rtp) == pytest.approx((1, 0.4))


def test_an_id_that_starts_with_nil_is_a_link(measure):
    gold, run = "d 0 3 NILE, d 5 8 Oslo, d 9 12 NIL1", "d 0 3 NILS_Bohr, d 5 8 Oslo, d 9 12 NIL7"
    found = measure("strong_all_match", gold, run)
    assert (found.ptp, found.fp, found.fn) == (2, 1, 1)


def test_groups_that_only_the_run_has_keep_their_false_positives(measure):
    found = measure("strong_all_match", "a 0 3 Q1", "a 0 3 Q1, b 0 3 Q2", by="document")
    assert list(found.groups) == ["a", "b"]
    assert (found.fp, found.micro.fp, found.macro.f1) == (1, 1, 0.5)


def test_grouping_by_type_takes_mentions_without_one(measure):
    lines = "d 0 3 Q1 1 PER, d 5 8 Q2"
    assert list(measure("strong_all_match", lines, lines, by="type").groups) == ["null", "PER"]


def test_a_span_with_two_ids_is_in_one_cluster():
    gold = spans("a b", mention(0, 1, "Q1"), mention(2, 3, "Q1"))
    run = [mention(at, at + 1, id) for at in (0, 2) for id in ("Q1", "Q2")]
    result = score(spans("a b", *run), gold, measures="neleval:pairwise")
    assert result.measures["neleval:pairwise"].recall == 1
    assert "rival_clusters" in [note.kind for note in result.notes]


def test_a_wrong_type_counts_in_the_typed_measures_only(measure):
    gold, run = "d 0 3 Q1 1 PER, d 5 8 NIL1 1 LOC", "d 0 3 Q1 1 ORG, d 5 8 NIL1 1 ORG"
    for name in ("link_match", "nil_match", "all_match", "mention_match"):
        assert measure(f"strong_{name}", gold, run).f1 == 1
        assert measure(f"strong_typed_{name}", gold, run).f1 == 0
    assert measure("mention_ceaf_plus", gold, run).f1 == 1
    assert measure("typed_mention_ceaf_plus", gold, run).f1 == 0


def test_type_weights_are_directed_and_leave_other_measures_alone(measure, write):
    weights = write("weights.tsv", "CITY\tLOC\t0.25\nCITY\tLOC\t0.5\n")
    city, place = "d 0 3 Q1 1 CITY", "d 0 3 Q1 1 LOC"
    assert measure("strong_typed_all_match", place, city, type_weights=weights).f1 == 0
    assert measure("strong_typed_all_match", city, place, type_weights=weights).f1 == 0.5
    found = eleval.score("run.tsv", "gold.tsv", measures="neleval:all", type_weights=weights)
    assert found.measures["neleval:typed_mention_ceaf"].f1 == 0
    assert found.measures["neleval:entity_match"].f1 == 1


@pytest.mark.parametrize(
    "saved", ["\ufeffCITY\tLOC\t0.5\r\n\r\n", '"CITY"\t"LOC"\t0.5\t\n', "CITY\tLOC\t0,5\n"]
)
def test_type_weights_as_spreadsheets_save_them(measure, write, saved):
    gold, run, weights = "d 0 3 Q1 1 CITY", "d 0 3 Q1 1 LOC", write("weights.tsv", saved)
    assert measure("strong_typed_all_match", gold, run, type_weights=weights).f1 == 0.5


@pytest.mark.parametrize("line", ["CITY\tLOC", "CITY\tLOC\t2", "CITY\tLOC\tnan", "CITY LOC 1"])
def test_a_bad_type_weight_is_named(measure, write, line):
    weights, lines = write("weights.tsv", f"A\tB\t1\n{line}\n"), "d 0 3 Q1 1 CITY"
    with pytest.raises(eleval.InputError, match=r"weights\.tsv:2: .* is no type weight"):
        measure("strong_typed_all_match", lines, lines, type_weights=weights)


def test_type_weights_in_another_letter_case_are_refused(measure, write):
    gold, run, weights = "d 0 3 Q1 1 CITY", "d 0 3 Q1 1 LOC", write("w.tsv", "city\tloc\t0.5\n")
    with pytest.raises(eleval.InputError, match="'city' where the mentions have 'CITY'"):
        measure("strong_typed_all_match", gold, run, type_weights=weights)


def test_a_prediction_without_a_place_counts_where_no_span_is_needed():
    run = {"id": "d", "mentions": [{"mention": "Kristiania", "entity": "Q585"}]}
    names = ["neleval:entity_match", "neleval:strong_link_match", "neleval:overlap-sumsum::span"]
    result = score(run, "[Oslo|Q585]", measures=names)
    assert [(m.ptp, m.fp) for m in result.measures.values()] == [(1, 0), (0, 1), (0, 1)]


@given(st.lists(st.tuples(st.integers(1, 4), st.integers(1, 4)), min_size=1, max_size=14))
def test_ceaf_is_the_best_of_all_alignments(ids):
    gold, run = (
        spans("x" * 14, *(mention(at, at + 1, f"Q{pair[side]}") for at, pair in enumerate(ids)))
        for side in (0, 1)
    )
    golds, answers = zip(*ids, strict=True)

    def best(similarity):
        alignments = (enumerate(order, 1) for order in permutations([1, 2, 3, 4]))
        return max(sum(similarity(*p) for p in pairs if p in ids) for pairs in alignments)

    found = score(run, gold, measures="neleval:luo").measures
    assert found["neleval:mention_ceaf"].rtp == best(lambda g, s: ids.count((g, s)))
    assert found["neleval:entity_ceaf"].rtp == pytest.approx(
        best(lambda g, s: 2 * ids.count((g, s)) / (golds.count(g) + answers.count(s)))
    )


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--measure b_cubed", "did you mean neleval:b_cubed?"),
        ("--measure gerbil:a2kb-week", "did you mean gerbil:a2kb-weak"),
        ("--measure neleval:sets:is_odd:span", "'is_odd' in"),
        ("--measure neleval:overlap-maxmax::docid", "needs span"),
        ("--by type", "--by applies to neleval's measures"),
    ],
)
def test_bad_usage_names_the_cure(cli, options, message):
    assert message in cli("score", "run.tsv", "--gold", "gold.tsv", *options.split()).error


@pytest.mark.parametrize("block", [7, 2**20])
def test_a_documents_lines_may_lie_apart(write, monkeypatch, block):
    monkeypatch.setattr("eleval.formats.neleval._BLOCK_BYTES", block)
    lines = b"a\t0\t3\tQ1\r\n\r\nab\t0\t3\tQ2\r\nab\t5\t8\tQ3\r\n\t\t\r\na\t5\t8\tQ4"
    result = eleval.score(write("run.tsv", lines), write("gold.tsv", lines))
    assert (result.documents.gold, result.linking.tp, result.linking.f1) == (2, 4, 1)
    for old, new, message in [
        (b"8\tQ3", b"x\tQ3", "run.tsv:4: the offset 'x'"),
        (b"Q3", b"Zo\xeb", "run.tsv:4: this is not UTF-8"),
        (b"8\tQ4", b"x\tQ4", "run.tsv:6: the offset 'x'"),
    ]:
        with pytest.raises(eleval.InputError, match=message):
            eleval.score(write("run.tsv", lines.replace(old, new)), "gold.tsv")
