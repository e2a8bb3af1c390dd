"""What a language model is asked."""

import re
from collections.abc import Iterator

import msgspec

from eleval.files.source import Source
from eleval.linkers.questions import Question
from eleval.problems import InputError
from eleval.settings import Task

CONTEXT = 40  # Characters on each side that show which occurrence a span is.

DEFAULTS: dict[Task, str] = {
    "linking": """\
List every mention of a named entity in the text, in order, and once for each time it occurs.
Copy each mention exactly. Give the title of the entity's English Wikipedia article, or NIL if \
it has none.

Answer in JSON: {"mentions": [{"mention": "...", "title": "..."}]}

Text:
$text
""",
    "disambiguation": """\
Say which entity each numbered mention in the text refers to.
If a mention has a list of candidates, answer with the id of one of them; without such a list, \
with the title of the entity's English Wikipedia article. Answer NIL if nothing fits.

Answer in JSON, once for each mention: {"answers": [{"number": 1, "entity": "..."}]}

Text:
$text

Mentions:
$mentions
""",
}

_PLACE = re.compile(r"\$(text|mentions)\b")


def read_template(source: Source, task: Task) -> str:
    if source.is_folder:
        raise InputError("this is a folder; name the file with the prompt", source.name)
    template = source.text()
    wanted, found = (set(_PLACE.findall(text)) for text in (DEFAULTS[task], template))
    if found != wanted:
        places = " and ".join(f"${name}" for name in sorted(wanted, reverse=True))
        raise InputError(f"a prompt for {task} has just {places} to fill in", source.name)
    return template


def fill(template: str, question: Question) -> str:
    """In one pass, so that a text may hold `$mentions` itself."""
    parts = {"text": question.text, "mentions": "\n".join(_listed(question))}
    return _PLACE.sub(lambda place: parts[place[1]], template)


def _listed(question: Question) -> Iterator[str]:
    text = question.text
    for number, given in enumerate(question.mentions, 1):
        before = text[max(given.start - CONTEXT, 0) : given.start]
        after = text[given.end : given.end + CONTEXT]
        context = " ".join(f"{before}[{given.mention}]{after}".split())
        line: dict[str, object] = {"number": number, "mention": given.mention, "context": context}
        if given.candidates is not None:
            names = given.candidate_names or [None] * len(given.candidates)
            line["candidates"] = [
                {"id": id, "name": name} if name else {"id": id}
                for id, name in zip(given.candidates, names, strict=True)
            ]
        yield msgspec.json.encode(line).decode()
