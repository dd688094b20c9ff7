"""A real workbench whose answers can be held back or lost, and a poet's hands on its page."""

import os
import shutil
import threading
import time
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect
from workbench_client import Bench

from verseloom.web.app import listen

expect.set_options(timeout=30_000)


def program(*names):
    """Its path. Without it a test is skipped, unless VERSELOOM_NO_SKIPS says that it must run."""
    if path := next(filter(None, map(shutil.which, names)), None):
        return path
    (pytest.fail if os.environ.get("VERSELOOM_NO_SKIPS") else pytest.skip)(
        f"there is no {names[0]} on the PATH"
    )


class Server(Bench):
    """`troubles` says by call whether it is "held", "slow", "refused", or done but "unanswered"."""

    def __init__(self, home):
        super().__init__(home)
        self.troubles, self.held, self._app = {}, [], self.client.application
        self._server = listen(self._answer, 0)
        self.address = f"http://127.0.0.1:{self._server.port}/"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.release()
        self._server.shutdown()
        self._server.server_close()

    def release(self):
        while self.held:
            self.held.pop().set()

    def _answer(self, environ, start_response):
        trouble = self.troubles.get(environ["PATH_INFO"].removeprefix("/api/"))
        if trouble in ("refused", "unanswered"):
            if trouble == "unanswered":
                list(self._app(environ, lambda *_: None))
            start_response("500 Trouble", [("Content-Type", "application/json")])
            return [b'{"error": "The disk is full."}']
        answer = self._app(environ, start_response)
        if trouble == "held":
            self.held.append(gate := threading.Event())
            gate.wait(120)
        time.sleep(0.3 * (trouble == "slow"))
        return answer


class Poet:
    def __init__(self, page, server):
        self.page, self.server, self.box = page, server, page.locator("#poem")
        self.mishaps = []
        page.on("pageerror", lambda error: self.mishaps.append(error))
        page.on(
            "request",
            lambda sent: (
                sent.url.removeprefix("blob:").startswith(server.address) or self.mishaps.append(sent.url)
            ),
        )
        page.on("dialog", lambda question: question.accept())
        page.goto(server.address)
        expect(self.box).to_be_enabled()

    @property
    def text(self):
        return self.box.input_value()

    @property
    def lines(self):
        return [line for line in self.text.split("\n") if line]

    @property
    def kept(self):
        return "".join(self.page.locator("#underlay .kept").all_text_contents())

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def reload(self):
        self.page.reload()
        expect(self.box).to_be_enabled()

    def select(self, start, stop=None):
        """Both count as Python does."""
        text = self.text
        edges = [
            len(text[:edge].encode("utf-16-le")) // 2 for edge in (start, start if stop is None else stop)
        ]
        self.box.evaluate("(box, edges) => { box.focus(); box.setSelectionRange(...edges); }", edges)

    def select_words(self, words):
        self.select(start := self.text.index(words), start + len(words))

    def middle_of_word(self, number):
        word = self.page.locator("#underlay .word").nth(number)
        word.scroll_into_view_if_needed()
        area = word.bounding_box()
        return area["x"] + area["width"] / 2, area["y"] + area["height"] / 2

    def set_rule(self, group, label, value):
        if not self.page.get_by_label(label, exact=True).is_visible():
            self.page.locator("summary", has_text=group).click()
        self.page.get_by_label(label, exact=True).fill(value)

    def choose_form(self, form):
        self.page.get_by_label("Form", exact=True).select_option(form)

    @contextmanager
    def changing(self):
        """Waits until the poem is another, and has been reviewed."""
        before = self.text
        yield
        expect(self.box).not_to_have_value(before)
        self.wait_for_review()

    def wait_for_review(self):
        expect(self.page.locator("#verdict")).to_have_attribute("aria-busy", "false")

    def write(self, form):
        self.choose_form(form)
        self.set_rule("Search", "Seed", "3")
        with self.changing():
            self.press("Write")
        return self.lines

    def wait_until_saved(self):
        expect(self.page.locator("#saved")).to_have_text("Saved")

    def wait_until_held(self, count=1):
        deadline = time.monotonic() + 60
        while len(self.server.held) < count:
            assert time.monotonic() < deadline
            self.page.wait_for_timeout(20)

    def pick(self, chooser, name, data):
        data = data.encode() if isinstance(data, str) else data
        self.page.locator(chooser).set_input_files({"name": name, "mimeType": "", "buffer": data})

    def tick_of(self, name):
        return self.page.locator("#texts li", has_text=name).get_by_role("checkbox")

    def add_file(self, name, data):
        self.pick("#text-files", name, data)
        expect(self.tick_of(name)).to_be_checked()

    def download(self, button):
        with self.page.expect_download() as caught:
            self.press(button)
        return caught.value.path().read_text("utf-8")
