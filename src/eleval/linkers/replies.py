"""From what a linker said to an answer that can be trusted."""

from collections import Counter

import msgspec
from msgspec.structs import replace

from eleval.corpus.document import Corpus, Document, Mention, first_difference
from eleval.corpus.ids import NIL
from eleval.corpus.offsets import Offsets
from eleval.formats import plain
from eleval.formats.plain import PlainMention
from eleval.linkers.linker import Answer, LinkError
from eleval.linkers.questions import Given, Question
from eleval.problems import InputError
from eleval.settings import Convention


class _Keys(msgspec.Struct):
    mentions: list[dict[str, msgspec.Raw]] | None = None


def read_plain(content: bytes, question: Question) -> Document:
    """One plain document. A key under another name must not pass for an empty answer."""
    reply = plain.parse(content, "reply", 0)
    mentions = msgspec.json.decode(content, type=_Keys).mentions
    if mentions is None and reply.linked is None:
        raise InputError("the answer has no key `mentions`; list them under it, or give []")
    # A given span may come back as it went.
    known = set(Given.__struct_fields__ if question.mentions else ())
    keys = {key for mention in mentions or () for key in mention}
    if "entity" not in keys and keys - known:
        raise InputError("no mention has the key `entity`; put the id there, or null")
    return reply


def checked(
    reply: Document, question: Question, offsets: Convention | None, *, omits_nil: bool = False
) -> Answer:
    """By the rules for a run's file. Some protocols say NIL by leaving a given span out."""
    if reply.text is not None and reply.text != question.text:
        at = first_difference(reply.text, question.text, masked=False)
        raise LinkError(f"the reply's text differs from the document's at character {at}")
    try:
        mentions = _in_code_points(reply, question.text, offsets)
    except InputError as error:
        raise LinkError(error.cause) from None
    answered = {mention.span for mention in mentions if mention.entity}
    left = [given.span for given in question.mentions if given.span not in answered]
    if omits_nil:
        mentions += [Mention(span, NIL) for span in left]
    unusable = Counter(
        not_in_text=sum(not mention.placed for mention in mentions),
        unanswered=0 if omits_nil else len(left),
    )
    mentions.sort(key=lambda mention: (not mention.placed, mention.span))
    return Answer(list(map(_as_written, mentions)), dict(+unusable))


def _in_code_points(reply: Document, text: str, convention: Convention | None) -> list[Mention]:
    offsets = Offsets(Corpus("reply", "reply", tuple, offsets=convention), gold=False)
    copy = replace(
        reply,
        mentions=[replace(mention) for mention in reply.mentions if mention.parent is None],
        unplaced=[replace(mention) for mention in reply.unplaced],
    )
    offsets.repair(copy, text)
    if proven := offsets.proven_convention():
        return _in_code_points(reply, text, proven)
    offsets.settle()
    return copy.mentions


def _as_written(mention: Mention) -> PlainMention:
    start, end = mention.span if mention.placed else (None, None)
    text = None if mention.placed else mention.text
    candidates = mention.candidates or None
    entity = mention.entity or None
    return PlainMention(start, end, entity, text, mention.score, candidates, mention.type)
