"""Asks the workbench what its page would, without a browser or a socket."""

from itertools import count

from verseloom.web.api import Api
from verseloom.web.app import create_app

_NUMBERS = count()


def at(draft, part):
    """The range of some words, as a browser counts it."""
    start = len(draft["text"][: draft["text"].index(part)].encode("utf-16-le")) // 2
    return {"start": start, "stop": start + len(part.encode("utf-16-le")) // 2}


def text_in(draft, part):
    return draft["text"].encode("utf-16-le")[2 * part["start"] : 2 * part["stop"]].decode("utf-16-le")


def keeping(draft, *parts):
    """The draft with all but these words free."""
    edges = [edge for part in parts for edge in at(draft, part).values()]
    edges = [0, *sorted(edges), at(draft, draft["text"])["stop"]]
    return draft | {"free": [{"start": a, "stop": b} for a, b in zip(edges[::2], edges[1::2], strict=True)]}


def lines_of(draft):
    return [line for line in draft["text"].split("\n") if line]


class Bench:
    def __init__(self, home, given=None):
        self.client = create_app(Api(home, given)).test_client()

    def ask(self, call, /, **asked):
        response = self.client.post(f"/api/{call}", json=asked)
        assert response.status_code == 200, response.json
        return response.json

    def refusal(self, status, call, /, **asked):
        response = self.client.post(f"/api/{call}", json=asked)
        assert response.status_code == status, response.json
        return response.json["error"]

    def upload(self, call, name, data, **how):
        return self.client.post(
            f"/api/{call}",
            query_string={"name": name, **how},
            data=data,
            content_type="application/octet-stream",
        )

    def add(self, name, data, **how):
        return self.upload("add_text", name, data, **how).json["added"]

    def passage(self, added, line=1):
        return [row["text"] for row in self.ask("passage", **added, line=line)["lines"]]

    def blank(self, form="sonnet", **options):
        return self.ask("start")["blank"] | {"form": form, "options": options}

    def typed(self, form, *lines, **options):
        return self.blank(form, **options) | {"text": "\n".join(lines)}

    def order(self, action, draft, part=None):
        selection = {"selection": at(draft, part)} if part else {}
        return {"action": action, "draft": draft, "tab": "tab", "number": next(_NUMBERS), **selection}

    def search(self, action, draft, part=None):
        return [each["draft"] for each in self.ask("search", **self.order(action, draft, part))["found"]]

    def write(self, form, **options):
        return self.search("write", self.blank(form, **options))[0]

    def save(self, draft, receipt=None, writer=None, serial=1):
        writer = writer or f"writer {next(_NUMBERS)}"
        return self.ask("save_draft", draft=draft, receipt=receipt, writer=writer, serial=serial)["receipt"]

    def saved(self, call="start"):
        return sorted(each["draft"]["text"] for each in self.ask(call)["drafts"])
