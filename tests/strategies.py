"""Random benchmarks and runs in the plain layout."""

from hypothesis import strategies as st

WORDS = [
    "Oslo",
    "river",
    "she",
    "the",
    "Zoë",
    "Ada's",
    '"Q"',
    "🙂",
    "東京",
    "e\u0301",
    "1999",
    "\r\n",
]
ENTITIES = st.sampled_from(["Q1", "Q2", "Q3", "NIL"])
PROTOCOLS = st.sampled_from(["fair", "strict", "overlap", "recipe"])
NIL_MODES = st.sampled_from(["ignore", "require"])


@st.composite
def mentions(draw, words, first, last, depth):
    """Mentions of whole words, on distinct spans; with `depth`, gold labels with alternatives."""
    positions = st.integers(first, last)
    found = []
    for low, high in sorted(
        draw(st.sets(st.tuples(positions, positions).map(sorted).map(tuple), max_size=4))
    ):
        start, end = len(" ".join([*words[:low], ""])), len(" ".join(words[: high + 1]))
        mention = {"start": start, "end": end, "entity": draw(ENTITIES)}
        if depth is not None and draw(st.integers(0, 4)) == 0:
            mention["optional"] = True
        if depth and draw(st.integers(0, 2)) == 0:
            mention["children"] = draw(mentions(words, low, high, depth - 1))
        found.append(mention)
    return found


@st.composite
def corpora(draw, depth=2):
    """A gold and a run on the same texts. Each gold document starts with one plain label."""
    gold, run = [], []
    for id in range(draw(st.integers(1, 4))):
        words = ["Start", *draw(st.lists(st.sampled_from(WORDS), min_size=1, max_size=7))]
        labels = [
            {"start": 0, "end": 5, "entity": "Q9"},
            *draw(mentions(words, 1, len(words) - 1, depth)),
        ]
        predictions = [m for _ in range(2) for m in draw(mentions(words, 0, len(words) - 1, None))]
        gold.append({"id": f"d{id}", "text": " ".join(words), "mentions": labels})
        run.append({"id": f"d{id}", "text": " ".join(words), "mentions": predictions})
    return gold, run
