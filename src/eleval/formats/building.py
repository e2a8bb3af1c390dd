"""What several readers need to put documents together."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from msgspec.structs import replace

from eleval.corpus.document import Document, Mention

Row = tuple[int, str, Mention | None]


def group_rows(names: Iterable[tuple[int, str]], rows: Iterable[Row]) -> Iterator[Document]:
    """Documents from rows of line, document and mention. `names` is a quick pass over the same.

    A document's rows may lie apart. Knowing where each ends keeps only the open ones in memory.
    """
    last_lines = {name: line for line, name in names}
    unfinished: dict[str, Document] = {}
    for line, name, mention in rows:
        if name not in unfinished:
            unfinished[name] = Document(name, None, [], line)
        if mention is not None:
            unfinished[name].mentions.append(mention)
        if line == last_lines[name]:
            yield unfinished.pop(name)
    yield from unfinished.values()  # Those whose last row was faulty.


def add_any_of(mentions: list[Mention], mention: Mention, entities: Sequence[str]) -> None:
    """Appends a mention on which any of several entities is right. As a run, it names one."""
    first, *others = sorted(set(entities)) if len(entities) > 1 else entities
    at = len(mentions)
    mention.entity, mention.key = first, at
    mentions.append(mention)
    for entity in others:
        mentions.append(replace(mention, entity=entity, key=len(mentions), parent=at))
    if others:
        mention.children = tuple(range(at + 1, len(mentions)))


def best_candidate(
    mention: Mention, candidates: list[tuple[str, float | None, str | None]]
) -> Mention:
    """`mention` with the best of these (entity, score, type); the first among equals."""
    ranked = sorted(candidates, key=lambda candidate: -(candidate[1] or 0))
    mention.entity, mention.score, mention.type = ranked[0]
    if len(ranked) > 1:
        mention.candidates = tuple([entity for entity, _, _ in ranked])
    return mention


class Tokens:
    """A document whose text is made of its tokens, and whose mentions of tagged tokens."""

    def __init__(self, id: str | None, line: int) -> None:
        self.document = Document(id, None, [], line)
        self.open: Mention | None = None  # The mention that the last token belongs to.
        self._pieces: list[str] = []
        self._length = 0
        self._space = ""

    def add(self, token: str, mention: Mention | None, space_after: bool = True) -> None:
        """`mention` is a new one, `self.open`, or None."""
        start = self._length + len(self._space)
        self._pieces += self._space, token
        self._length, self._space = start + len(token), " " if space_after else ""
        if mention is not None:
            mention.span = mention.span[0] if mention is self.open else start, self._length
            if mention is not self.open:
                self.document.mentions.append(mention)
        self.open = mention

    def finish(self) -> Document:
        self.document.text = "".join(self._pieces)
        return self.document


Lines = list[tuple[int, str]]


def blocks(lines: Iterable[tuple[int, str]], opens: Callable[[str], object]) -> Iterator[Lines]:
    """The lines that are not blank, without their ends, cut before each that `opens` a block."""
    block: Lines = []
    for number, line in lines:
        if not line.isspace():
            if block and opens(line):
                yield block
                block = []
            block.append((number, line.rstrip("\r\n")))
    if block:
        yield block
