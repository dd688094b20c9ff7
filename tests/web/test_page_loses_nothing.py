"""Two tabs type, switch, search, cancel and reload at random, while answers come late or fail.

The model is plain strings. It knows what each tab must show, and which texts must end up on the disk.
"""

from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from browsing import Poet, Server
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)
from playwright.sync_api import expect

# The sample has none of these, so wherever one stands, it was typed.
OWN = set("0123456789жé🦉«»\t")
TYPED = st.sampled_from(["ж{}", " é{} ", "\n«{}» ж é", "{}🦉\n\n", "\t{}"])
PLACES = st.floats(0, 1)


def own_of(text):
    return [character for character in text if character in OWN]


class Tab(Poet):
    def __init__(self, context, server):
        super().__init__(context.new_page(), server)
        self.shown, self.is_searching = self.text, False


class Workbench(RuleBasedStateMachine):
    browser = None

    def __init__(self):
        super().__init__()
        self.home, self.numbers = TemporaryDirectory(), count()
        self.server = Server(Path(self.home.name)).__enter__()
        self.server.troubles["search"] = "held"
        self.context = self.browser.new_context()
        self.needed, self.seen, self.kept_rows = set(), {""}, {}

    @initialize()
    def begin_with_a_written_draft(self):
        draft = self.server.write("free-verse", lines=3, seed=1)
        self.server.save(draft | {"options": {"beam": "4", "timeout": "2"}})
        self.seen.add(draft["text"])
        self.needed.add(draft["text"])
        self.tab, self.other = (Tab(self.context, self.server) for _ in range(2))

    def change_to(self, text, is_in_place=True):
        """The poet saw the old text when she changed it, so only the new one is needed."""
        old = self.tab.shown
        self.needed = (self.needed - {old} if is_in_place else self.needed) | {text}
        self.seen.add(text)
        self.kept_rows[text] = (
            self.kept_rows.get(old, set()) & set(text.split("\n")) if is_in_place else set()
        )
        self.tab.shown, self.tab.is_searching = text, False

    def look(self):
        self.tab.shown, self.tab.is_searching = self.tab.text, False
        assert self.tab.shown in self.seen

    @rule(place=PLACES, typed=TYPED, replaced=st.sampled_from([0, 0, 3]))
    def type(self, place, typed, replaced):
        start = round(place * len(self.tab.shown))
        self.tab.select(start, start + replaced)
        for character in typed.format(next(self.numbers)):
            old = self.tab.shown
            (self.tab.page.keyboard.insert_text if character == "\t" else self.tab.page.keyboard.type)(
                character
            )
            self.change_to(old[:start] + character + old[start + replaced :])
            start, replaced = start + 1, 0

    @precondition(lambda self: self.tab.shown)
    @rule(place=PLACES)
    def keep_a_row(self, place):
        rows = self.tab.shown.split("\n")
        row = rows[round(place * (len(rows) - 1))]
        if row.strip() and self.tab.shown.count(row) == 1:
            self.tab.select_words(row)
            self.tab.box.dispatch_event("click")
            if self.tab.page.locator("#keep").text_content() == "Keep":
                self.tab.page.keyboard.press("Control+k")
                self.kept_rows.setdefault(self.tab.shown, set()).add(row)
                self.tab.is_searching = False

    @rule(action=st.sampled_from(["Roll the rest", "Roll the rest", "Write"]), is_prompt=st.booleans())
    def search(self, action, is_prompt):
        self.answer()
        self.tab.press(action)
        self.tab.wait_until_held()
        self.tab.is_searching = action
        if is_prompt:
            self.answer()

    @precondition(lambda self: self.server.held)
    @rule()
    def answer(self):
        self.server.release()
        for _ in range(2):
            tab = self.tab
            expect(tab.page.locator("#sheet")).to_have_attribute("aria-busy", "false")
            if tab.is_searching and tab.text != tab.shown:
                kept = self.kept_rows.get(tab.shown, set())
                if tab.is_searching == "Write" or not tab.shown.strip():
                    self.change_to(tab.text, is_in_place=not ("".join(own_of(tab.shown)).strip() or kept))
                else:
                    assert own_of(tab.text) == own_of(tab.shown) and kept <= set(tab.text.split("\n"))
                    assert tab.text.count("\n") == tab.shown.count("\n")
                    self.change_to(tab.text)
            tab.is_searching = False
            self.go_to_the_other_tab()

    @precondition(lambda self: self.tab.is_searching)
    @rule()
    def cancel(self):
        self.tab.page.keyboard.press("Escape")
        self.tab.is_searching = False

    @rule(place=PLACES)
    def switch(self, place):
        titles = self.tab.page.locator("#drafts .title")
        titles.nth(round(place * (titles.count() - 1))).click()
        self.look()

    @rule()
    def new(self):
        self.tab.press("New")
        self.tab.shown, self.tab.is_searching = "", False

    @rule()
    def reload(self):
        before = self.tab.shown
        self.tab.reload()
        self.look()
        assert self.tab.shown == before or before not in self.needed or not before

    @rule()
    def go_to_the_other_tab(self):
        self.tab, self.other = self.other, self.tab

    @rule(
        call=st.sampled_from(["save_draft", "save_draft", "review", "cancel"]),
        trouble=st.sampled_from([None, "slow", "refused", "unanswered"]),
    )
    def make_trouble(self, call, trouble):
        self.server.troubles[call] = trouble

    @invariant()
    def each_tab_shows_what_the_poet_left_there(self):
        for tab in self.tab, self.other:
            assert tab.text == tab.shown and not tab.mishaps

    def teardown(self):
        try:
            if hasattr(self, "other"):
                self.answer()
                self.server.troubles.clear()
                for tab in self.tab, self.other:
                    tab.wait_until_saved()
                self.each_tab_shows_what_the_poet_left_there()
                assert self.needed - {""} <= set(self.server.saved()) <= self.seen
        finally:
            self.context.close()
            self.server.__exit__()
            self.home.cleanup()


def test_no_typed_or_kept_character_is_lost_or_changed(browser):
    Workbench.browser = browser
    patient = {"phases": [Phase.generate], "suppress_health_check": list(HealthCheck)}
    run_state_machine_as_test(Workbench, settings=settings(max_examples=6, stateful_step_count=30, **patient))
