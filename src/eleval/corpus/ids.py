"""One spelling for each entity id, shared by gold, runs and knowledge bases."""

import re
import unicodedata
from functools import cache, lru_cache
from urllib.parse import unquote

import msgspec

NIL = "NIL"
UNMAPPED = "<NO_MAPPING>"
NOT_IN_WIKI = "http://aksw.org/notInWiki/"
NUMERIC_KINDS = ("QUANTITY", "DATETIME")

WIKIDATA = "Wikidata ids"
MESH = "MeSH ids"
JOINED = "ids joined by |"
NUMBERS = "bare numbers"


class Id(msgspec.Struct, frozen=True, gc=False):
    key: str  # Equal for all spellings of one entity.
    space: str | None  # As messages name it. NIL and the numeric kinds belong to no space.
    bare: bool = False  # Nothing but the rules for titles made the key.


is_qid = re.compile(r"Q[1-9][0-9]*").fullmatch

_NIL = re.compile(
    r"NIL\d*|nil|NIL_(?:otherLink|ambiguous)|--NME--|<NIL>|<NO_MAPPING>|\*null\*"
    r"|https?://(?:[^/]+/notInWiki\b|scms\.eu/|example\.org/unknown/).*"
)
is_elevant_nil = re.compile(r"Unknown\d*").fullmatch
_YAGO_ESCAPE = re.compile(r"\\u([0-9a-fA-F]{4})")

_WIKIDATA_IRI = re.compile(
    r"(?:https?://(?:www\.|m\.)?wikidata\.org/(?:entity|wiki)/|wd:|(?i:wikidata):)(Q\d+)"
)
_WIKIPEDIA = r"https?://(?P<language>[a-z-]+)\.(?:m\.)?wikipedia\.org/"
_PAGE_ID_URL = re.compile(_WIKIPEDIA + r"(?:wiki/?|w/index\.php)?\?curid=(\d+)")
_TITLE_IRIS = [
    re.compile(prefix + r"(?P<title>.+)", re.DOTALL)
    for prefix in (
        _WIKIPEDIA + "wiki/",
        r"https?://(?:www\.|(?P<language>[a-z-]+)\.)?dbpedia\.org/(?:resource|page)/",
        r"(?P<language>)(?:https?://yago-knowledge\.org/resource/|dbr:|dbpedia:)",
    )
]
_CODE_SPACES = (MESH, "OMIM ids", "BabelNet ids", "Freebase ids")  # A group for each.
_CODE = re.compile(
    r"(?:(?i:mesh):|https?://id\.nlm\.nih\.gov/mesh/)?([CD]\d{6}(?:\d{3})?)"
    r"|((?i:omim):\d+)|(bn:\d+[a-z])|(/[mg]/[0-9a-z_]+)"
)
_OTHER_IRI = re.compile(r"https?://(([^/]+).*)", re.DOTALL)


@lru_cache(2**16)
def normalise(
    written: str,
    verbatim: bool = False,
    language: str = "en",
    elevant: bool = False,
    titles: bool = False,
) -> Id:
    """The key and the space of an id.

    A bare id is a title of the Wikipedia in `language`, or stays as it is if `verbatim`.
    `titles` says that the format holds nothing else, so that "2006" is one too.
    """
    written = written.strip()
    if not titles and is_qid(qid := written if verbatim else written.upper()):
        return Id(qid, WIKIDATA)
    if not written or _NIL.fullmatch(written) or (elevant and is_elevant_nil(written)):
        return Id(NIL, None)
    if written in NUMERIC_KINDS:
        return Id(written, None)
    if ":" in written:
        if written.startswith("<http") and written.endswith(">"):
            return normalise(written[1:-1])
        if found := _prefixed(written):
            return found
    if not titles and (code := _CODE.fullmatch(written)) and (group := code.lastindex):
        space = _CODE_SPACES[group - 1]
        return Id(code[group].upper() if space == "OMIM ids" else code[group], space)
    if "://" in written and (iri := _OTHER_IRI.fullmatch(written)):
        return Id(f"http://{iri[1]}", f"IRIs of {iri[2]}")
    if "|" in written and not verbatim:  # No title holds one.
        return Id(written, JOINED)
    if written.isdecimal() and not titles:
        return Id(_in_edition(written, language), NUMBERS)
    key = written if verbatim else _title(written)
    return Id(_in_edition(key, language), title_space(language), bare=True)


@cache
def title_space(language: str) -> str:
    return f"Wikipedia titles ({language})"


def title_language(space: str) -> str | None:
    edition = re.fullmatch(r"Wikipedia titles \((.+)\)", space)
    return edition[1] if edition else None


def _prefixed(written: str) -> Id | None:
    if iri := _WIKIDATA_IRI.fullmatch(written):
        return Id(iri[1], WIKIDATA)
    if url := _PAGE_ID_URL.fullmatch(written):
        return Id(f"{url[1]}:curid={url[2]}", f"Wikipedia page ids ({url[1]})")
    for pattern in _TITLE_IRIS:
        if iri := pattern.fullmatch(written):
            language = iri["language"] or "en"
            title = _title(unquote(iri["title"]))
            # The article on the word is no NIL.
            key = f"{language}:{title}" if title == NIL else _in_edition(title, language)
            return Id(key, title_space(language))
    return None


def _title(written: str) -> str:
    if "\\u" in written:
        units = _YAGO_ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), written)
        written = units.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    title = unicodedata.normalize("NFC", written.replace("_", " "))
    first = title[0].upper()
    return first + title[1:] if len(first) == 1 else title  # "ß" has no capital of one letter.


def _in_edition(title: str, language: str) -> str:
    return title if language == "en" else f"{language}:{title}"
