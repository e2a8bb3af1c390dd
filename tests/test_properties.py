"""What must hold for any benchmark and run."""

from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

import eleval
from tests.strategies import NIL_MODES, PROTOCOLS, corpora
from tests.test_parity import flatten


def options(protocol, nil):
    # Random spans can look like another convention by chance.
    nil = "ignore" if protocol == "recipe" else nil
    return {"protocol": protocol, "nil": nil, "offsets": "codepoints", "gold_offsets": "codepoints"}


def shuffled(items, random, key="mentions"):
    items = [
        item | {key: shuffled(item[key], random, "children")} if key in item else item
        for item in items
    ]
    return random.sample(items, len(items))


@given(corpora(), PROTOCOLS)
def test_gold_against_itself_is_perfect_until_an_id_changes(corpus, protocol):
    gold, _ = corpus
    assert eleval.score(gold, gold, **options(protocol, "ignore")).linking.f1 == 1
    first = gold[0] | {
        "mentions": [gold[0]["mentions"][0] | {"entity": "Q8"}, *gold[0]["mentions"][1:]]
    }
    assert eleval.score([first, *gold[1:]], gold, **options(protocol, "ignore")).linking.f1 < 1


@given(corpora(), PROTOCOLS, NIL_MODES, st.randoms(use_true_random=False))
def test_order_never_matters(corpus, protocol, nil, random):
    gold, run = corpus
    result = eleval.score(run, gold, **options(protocol, nil))
    other = eleval.score(shuffled(run, random), shuffled(gold, random), **options(protocol, nil))
    assert other.to_dict() == result.to_dict()


def sums(result):
    parts = {key: value for key, value in result.to_dict().items() if key != "macro"}
    # A total of words is raised to the number of errors where it would be less.
    counts = {k: v for k, v in flatten(parts) if type(v) is int and not k.endswith("total")}
    return +Counter(counts)


@given(corpora(), PROTOCOLS, NIL_MODES)
def test_counts_of_documents_add_up(corpus, protocol, nil):
    gold, run = corpus
    parts = (
        eleval.score([r], [g], **options(protocol, nil)) for g, r in zip(gold, run, strict=True)
    )
    assert sum(map(sums, parts), Counter()) == sums(
        eleval.score(run, gold, **options(protocol, nil))
    )


@given(corpora(), PROTOCOLS, NIL_MODES)
def test_breakdowns_and_cases_add_up_to_the_score(corpus, protocol, nil):
    gold, run = corpus
    result = eleval.score(run, gold, **options(protocol, nil))
    for outcome in ("tp", "fp", "fn"):
        by_type = sum(prf[outcome] for _, prf in result.mention_types.items())
        assert by_type == result.cases[outcome].sum() == result.linking[outcome]
    tagged = Counter(name for names in result.cases["errors"].to_list() for name in names)
    for group in ("missed", "false_detection", "disambiguation"):
        parts = [
            count.errors
            for name, count in result.errors[group].items()
            if name not in ("all", "wrong_span")
        ]
        assert sum(parts) == result.errors[group].all.errors == tagged[f"{group}.all"]
