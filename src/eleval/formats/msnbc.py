"""The two XML forms of MSNBC, ACE 2004 and AQUAINT: the Wikifier's, and WNED's."""

from collections.abc import Iterator

from eleval.corpus.document import Document, Mention
from eleval.corpus.ids import NIL
from eleval.files.source import Source
from eleval.formats.cells import read_offset

WIKIFIER_START = "<ReferenceProblem>"
WNED_SIGN = "<document docName="


def read_wikifier(source: Source) -> Iterator[Document]:
    """One file of `Problems/`."""
    from eleval.files.xml import read_xml

    problem = read_xml(source)
    name = problem.value("ReferenceFileName")
    mentions = [
        _mention(
            source,
            instance.line,
            *map(instance.value, ("SurfaceForm", "Offset", "Length", "ChosenAnnotation")),
        )
        for instance in problem.all("ReferenceInstance")
    ]
    yield Document(name, source.beside(name, "../RawTexts").text(), mentions, 1)


def read_wned(source: Source) -> Iterator[Document]:
    from eleval.files.xml import read_xml

    for document in read_xml(source).all("document"):
        name = document.value("docName")
        mentions = [
            _mention(
                source,
                annotation.line,
                *map(annotation.value, ("mention", "offset", "length", "wikiName")),
            )
            for annotation in document.all("annotation")
        ]
        yield Document(name, source.beside(name, "RawText").text(), mentions, document.line)


def _mention(
    source: Source, line: int, text: str, offset: str, length: str, entity: str
) -> Mention:
    start = read_offset(offset, source, line)
    return Mention(
        (start, start + read_offset(length, source, line)), entity or NIL, text, line=line
    )
