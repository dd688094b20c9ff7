"""Asks the workbench what its page would, without a browser or a socket."""

from verseloom.web.api import Api
from verseloom.web.app import create_app
from verseloom.web.draft import Draft


def text_of(draft):
    return Draft.from_record(draft).text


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

    def upload(self, call, name, data):
        return self.client.post(
            f"/api/{call}", query_string={"name": name}, data=data, content_type="application/octet-stream"
        )

    def blank(self, form="sonnet", **options):
        return self.ask("start")["blank"] | {"form": form, "options": options}

    def order(self, action, draft, **details):
        return {"action": action, "draft": draft, "ticket": "ticket", **details}

    def search(self, action, draft, **details):
        return self.ask("search", **self.order(action, draft, **details))["drafts"]

    def write(self, form, **options):
        return self.search("write", self.blank(form, **options))[0]

    def typed(self, form, *lines):
        draft = self.blank(form)
        for number, text in enumerate(lines, 1):
            draft = self.ask("retype", draft=draft, line=number, text=text)["draft"]
        return draft
