"""Plain documents in each format that eleval reads. Each function gives the path to name."""

import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from xml.sax.saxutils import escape

import eleval


def _save(path: Path, lines: Iterable[str]) -> Path:
    path.parent.mkdir(exist_ok=True)
    path.write_text("".join(f"{line}\n" for line in lines), "utf-8")
    return path


def _mentions(document: dict) -> Iterator[tuple[int, int, str, str]]:
    for mention in document["mentions"]:
        start, end = mention["start"], mention["end"]
        yield start, end, " ".join(document["text"][start:end].split()), mention["entity"] or "NIL"


def _tokens(document: dict) -> Iterator[tuple[re.Match, str, str]]:
    """Each word, with its tag and its entity."""
    firsts = {start: (end, entity) for start, end, _, entity in _mentions(document)}
    end, entity = 0, ""
    for word in re.finditer(r"\w+|\S", document["text"]):
        tag = "B" if word.start() in firsts else "I" if word.start() < end else "O"
        end, entity = firsts.get(word.start(), (end, entity))
        yield word, tag, entity


def _converted(format: str, name: str):
    def write(documents: list[dict], folder: Path) -> Path:
        eleval.convert(documents, format, folder / name)
        return folder / name

    return write


def _lines(lines_of, header: tuple[str, ...] = ()):
    def write(documents: list[dict], folder: Path) -> Path:
        lines = (line for document in documents for line in lines_of(document))
        return _save(
            folder / "data", [*header, *(x if isinstance(x, str) else json.dumps(x) for x in lines)]
        )

    return write


def _files(files_of):
    def write(documents: list[dict], folder: Path) -> Path:
        for document in documents:
            for name, lines in files_of(document).items():
                _save(folder / name, lines)
        return folder

    return write


def _aida(d):
    yield f"-DOCSTART- ({d['id']})"
    yield from (w[0] if tag == "O" else f"{w[0]}\t{tag}\t{w[0]}\t{e}" for w, tag, e in _tokens(d))


def _aida_annotations(d):
    yield f"-DOCSTART- ({d['id']})"
    yield from (
        f"{s}\t{e}\thttp://en.wikipedia.org/wiki/{e}\t1\t/m/1" for s, _, _, e in _mentions(d)
    )


def _hipe(d):
    yield f"# hipe2022:document_id = {d['id']}"
    for word, tag, entity in _tokens(d):
        tag, entity = ("O", "_") if tag == "O" else (f"{tag}-loc", entity)
        yield f"{word[0]}\t{tag}\tO\t{tag}\tO\tO\tO\t{entity}\t_\t_"


def _pubtator(d):
    yield f"{d['id']}|t|{d['text']}".replace("\n", " ").replace("\r", " ")
    yield from (f"{d['id']}\t{s}\t{e}\t{text}\tT\t{id}" for s, e, text, id in _mentions(d))


def _wikilinks(d):
    yield f"URL\thttp://example.org/{d['id']}"
    yield from (
        f"MENTION\t{t}\t{s}\thttp://en.wikipedia.org/wiki/{e}" for s, _, t, e in _mentions(d)
    )


def _tac(d):
    return (
        f"run\t{s}\t{t}\t{d['id']}:{s}-{e - 1}\t{id}\tPER\tNAM\t1.0" for s, e, t, id in _mentions(d)
    )


def _pairs(d):
    return (f"{text}\t{entity}" for _, _, text, entity in _mentions(d))


def _parallel(text_key: str, link_key: str):
    def lines(d):
        found = list(_mentions(d))
        links = [mention[3] for mention in found]
        yield {"id": d["id"], text_key: d["text"], "index": [m[:2] for m in found], link_key: links}

    return lines


def _kilt(d):
    for s, e, _, entity in _mentions(d):
        before, after = d["text"][max(s - 300, 0) : s], d["text"][e : e + 300]
        text = f"{before}[START_ENT] {d['text'][s:e]} [END_ENT]{after}"
        yield {
            "id": f"{d['id']}:{s}",
            "input": text,
            "output": [{"provenance": [{"title": entity}]}],
        }


def _prodigy(d):
    for s, e, _, entity in _mentions(d):
        text = f"{d['text'][s : e + 200]} {d['id']}"
        yield {
            "text": text,
            "spans": [{"start": 0, "end": e - s}],
            "accept": [entity],
            "answer": "accept",
        }


def _spotlight(d):
    found = [{"@URI": id, "@surfaceForm": t, "@offset": str(s)} for s, _, t, id in _mentions(d)]
    yield {"@text": d["text"], "Resources": found}


def _tagme(d):
    spots = [
        {"spot": t, "start": s, "end": e, "rho": 0.5, "title": id} for s, e, t, id in _mentions(d)
    ]
    yield {"id": d["id"], "annotations": spots}


def _babelfy(d):
    senses = [
        {"charFragment": {"start": s, "end": e - 1}, "DBpediaURL": id}
        for s, e, _, id in _mentions(d)
    ]
    return {f"{d['id']}.json": [json.dumps(senses, indent=2)]}


def _brat(d):
    rows = (
        f"T{n}\tT {s} {e}\t{t}\nN{n}\tReference T{n} {id}"
        for n, (s, e, t, id) in enumerate(_mentions(d))
    )
    return {f"{d['id']}.ann": rows, f"{d['id']}.txt": [d["text"]]}


def _inception(d):
    head = (
        "#FORMAT=WebAnno TSV 3.3",
        "#T_SP=Entity|identifier",
        "#Text=" + " ".join(d["text"].split()),
    )
    rows = (
        f"1-1\t{w.start()}-{w.end()}\t{w[0]}\t{'_' if tag == 'O' else e}\t"
        for w, tag, e in _tokens(d)
    )
    return {f"{d['id']}.tsv": [*head, *rows]}


def _xml(d, element: str, *names: str) -> str:
    rows = ((escape(t), s, e - s, escape(id)) for s, e, t, id in _mentions(d))
    cells = ("".join(f"<{n}>{v}</{n}>\n" for n, v in zip(names, row, strict=True)) for row in rows)
    return "".join(f"<{element}>\n{row}</{element}>\n" for row in cells)


def _wikifier(d):
    body = _xml(d, "ReferenceInstance", "SurfaceForm", "Offset", "Length", "ChosenAnnotation")
    name = f"<ReferenceFileName>{d['id']}</ReferenceFileName>"
    problem = f"<ReferenceProblem>{name}{body}</ReferenceProblem>"
    return {f"Problems/{d['id']}": [problem], f"RawTexts/{d['id']}": [d["text"]]}


def _wned(documents: list[dict], folder: Path) -> Path:
    _files(lambda d: {f"RawText/{d['id']}": [d["text"]]})(documents, folder)
    names = "annotation", "mention", "offset", "length", "wikiName"
    parts = (f'<document docName="{d["id"]}">{_xml(d, *names)}</document>' for d in documents)
    return _save(folder / "data.xml", ["<all>", *parts, "</all>"])


FORMATS = {
    "jsonl": _converted("jsonl", "data"),
    "elevant": _converted("elevant", "data"),
    "table": _converted("table", "data.csv"),
    "nif": _converted("nif", "data"),
    "neleval": _converted("neleval", "data"),
    "pairs": _lines(_pairs, ("mention\tentity",)),
    "aida": _lines(_aida),
    "aida-annotations": _lines(_aida_annotations),
    "hipe": _lines(_hipe, ("TOKEN\tNE-COARSE-LIT\ta\tb\tc\td\te\tNEL-LIT\tf\tMISC",)),
    "pubtator": _lines(_pubtator),
    "wikilinks": _lines(_wikilinks),
    "tac": _lines(_tac),
    "zelda": _lines(_parallel("text", "wikipedia_titles")),
    "tweeki": _lines(_parallel("sentence", "link")),
    "kilt": _lines(_kilt),
    "prodigy": _lines(_prodigy),
    "spotlight": _lines(_spotlight),
    "tagme": _lines(_tagme),
    "babelfy": _files(_babelfy),
    "brat": _files(_brat),
    "inception": _files(_inception),
    "wikifier": _files(_wikifier),
    "wned": _wned,
}
