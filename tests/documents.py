"""Small documents that a reader can check by eye."""

import re

import eleval

_LINK = re.compile(r"\[([^\[\]|]*)\|([^\[\]]*)\]")


def doc(marked, id="d", **extra):
    """A plain document from a text such as "Ada saw [Paris|Q90]."."""
    mentions = []
    while link := _LINK.search(marked):
        start = link.start()
        mentions.append({"start": start, "end": start + len(link[1]), "entity": link[2]})
        marked = marked[:start] + link[1] + marked[link.end() :]
    return {"id": id, "text": marked, "mentions": mentions, **extra}


def mention(start, end, entity, **extra):
    return {"start": start, "end": end, "entity": entity, **extra}


def spans(text, *mentions, id="d"):
    return {"id": id, "text": text, "mentions": list(mentions)}


def score(run, gold, **options):
    """One document against another, each marked up or as a dict."""
    run, gold = (doc(side) if isinstance(side, str) else side for side in (run, gold))
    return eleval.score([run], [gold], **options)


def counts(prf):
    return prf.tp, prf.fp, prf.fn
