"""A stand-in for the APIs of Wikidata and Wikipedia, on loopback."""

import gzip
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit


def claim(target, rank="normal"):
    snak = {"snaktype": "value", "datavalue": {"value": {"id": target}}}
    return {"rank": rank, "mainsnak": snak}


def item(id, name=None, classes=(), parents=(), title=None):
    """An item as dumps and the API write it."""
    return {
        "type": "item",
        "id": id,
        "labels": {"en": {"language": "en", "value": name}} if name else {},
        "sitelinks": {"enwiki": {"site": "enwiki", "title": title}} if title else {},
        "claims": {"P31": list(map(claim, classes)), "P279": list(map(claim, parents))},
    }


class Wikimedia(ThreadingHTTPServer):
    """`script` holds replies to send first: (status, headers, body), or None for a true one."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.items, self.merged = {}, {}
        self.pages, self.redirects, self.page_ids = {}, {}, {}
        self.script, self.requests = [], []
        self.properties_per_reply = 20
        self.busy, self.overlaps = threading.Lock(), 0

    def add(self, id, name=None, classes=(), parents=(), title=None):
        self.items[id] = item(id, name, classes, parents, title)
        if title:
            self.pages[title] = {"wikibase_item": id}

    def answer(self, fields):
        values = (fields.get("ids") or fields.get("titles") or fields["pageids"]).split("|")
        if len(values) > 50:
            return {"error": {"code": "toomanyvalues"}}
        if fields["action"] == "wbgetentities":
            return self._entities(values)
        query = self._titles(values, fields) if "titles" in fields else self._page_ids(values)
        return self._paged(query, int(fields.get("ppcontinue", 0)))

    def _entities(self, ids):
        if any(id[0] != "Q" or not id[1:].isdecimal() or int(id[1:]) >= 2**31 for id in ids):
            return {"error": {"code": "no-such-entity"}}
        found = {id: self.items.get(self.merged.get(id, id)) for id in ids}
        return {"entities": {id: found[id] or {"id": id, "missing": ""} for id in ids}}

    def _titles(self, titles, fields):
        query = {"normalized": [], "redirects": [], "interwiki": []}
        pages = {}
        for asked in titles:
            title = " ".join(asked.replace("_", " ").split())
            title = title[0].upper() + title[1:]
            if title != asked:
                query["normalized"].append({"fromencoded": False, "from": asked, "to": title})
            walked = set()
            while "redirects" in fields and title in self.redirects and title not in walked:
                walked.add(title)
                query["redirects"].append({"from": title, "to": self.redirects[title]})
                title = self.redirects[title]
            if title.startswith("De:"):
                query["interwiki"].append({"title": title, "iw": "de"})
            elif title not in walked:
                exists = title in self.pages or title in self.redirects
                pages[title] = {"title": title} | ({} if exists else {"missing": True})
        return query | {"pages": [pages[title] for title in sorted(pages, reverse=True)]}

    def _page_ids(self, numbers):
        titles = {int(number): self.page_ids.get(int(number)) for number in numbers}
        pages = [
            {"pageid": number} | ({"title": title} if title else {"missing": True})
            for number, title in titles.items()
        ]
        return {"pages": pages}

    def _paged(self, query, start):
        """Every part lists all pages, and has the properties of only some."""
        having = [page for page in query["pages"] if self.pages.get(page.get("title"))]
        end = start + self.properties_per_reply
        for page in having[start:end]:
            page["pageprops"] = self.pages[page["title"]]
        more = {"continue": {"ppcontinue": str(end), "continue": "||"}} if having[end:] else {}
        return {"query": {name: rows for name, rows in query.items() if rows}} | more


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server, address = self.server, urlsplit(self.path)
        server.overlaps += server.busy.locked()
        with server.busy:
            fields = dict(parse_qsl(address.query))
            server.requests.append(
                fields | {"path": address.path, "agent": self.headers["User-Agent"]}
            )
            reply = server.script.pop(0) if server.script else None
            if len(self.path) > 8192:
                reply = 414, {}, "URI Too Long"
            status, headers, body = reply or (200, {}, server.answer(fields))
        content = (body if isinstance(body, str) else json.dumps(body)).encode()
        if "gzip" in self.headers["Accept-Encoding"]:
            content, headers = gzip.compress(content), {"Content-Encoding": "gzip", **headers}
        self.send_response(status)
        for name, value in {"Content-Length": len(content), **headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        pass
