"""Writing on the page, in Chromium."""

import json
import os
import re
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from browsing import Poet
from playwright.sync_api import expect

import verseloom
from verseloom.web.store import HOME_VARIABLE

MARKUP = "<script>alert(1)</script> & <b>"
MARKUP_NAME = "<img src=x> & co.txt"
MARKUP_CORPUS = f"""A red fox jumped over the fallen log. {MARKUP}.
The brown dog wept over the treat. {MARKUP}."""
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}


def test_write_keep_roll_undo_reload_and_export(poet, sample_text):
    poet.add_file("river.txt", sample_text)
    first = poet.write("sonnet")
    poet.select_words(phrase := " ".join(first[0].split()[1:4]).rstrip(",."))
    poet.press("Keep")
    expect(poet.page.locator("#origin-name")).to_contain_text("river.txt, line")
    expect(poet.page.locator("#passage mark")).to_be_visible()
    poet.press("Keep line 6")

    with poet.changing():
        poet.press("Roll the rest")
    rolled = poet.lines
    assert phrase in rolled[0] and rolled[5] == first[5]
    poet.press("Undo")
    assert poet.lines == first

    poet.reload()
    assert poet.lines == first
    poet.press("Redo")
    assert (poet.lines, poet.kept) == (rolled, phrase + first[5])
    poem, credits = poet.download("Text").rsplit("\n\n", 1)
    assert poem == poet.text and "river.txt" in credits and verseloom.check("sonnet", poem) == []


def test_markup_in_a_corpus_or_a_poem_appears_as_typed(poet):
    poet.add_file(MARKUP_NAME, MARKUP_CORPUS)
    poet.set_rule("Words", "Include", "over")
    (line,) = poet.write("sentence")
    poet.page.mouse.click(*poet.middle_of_word(0))
    expect(poet.page.locator("#passage")).to_contain_text(MARKUP)
    expect(poet.page.locator("#legend")).to_contain_text(MARKUP_NAME)
    poet.select(len(line))
    poet.page.keyboard.insert_text(f" {MARKUP}")
    assert poet.page.locator("body script, img[src], main b").count() == 0

    drawn = " ".join(" ".join(ElementTree.fromstring(poet.download("SVG")).itertext()).split())
    assert MARKUP in drawn and MARKUP_NAME in drawn
    exported = poet.page.context.new_page()
    exported.set_content(poet.download("HTML"))
    expect(exported.locator("body")).to_contain_text(f"{line} {MARKUP}")
    assert exported.locator("script, img, b").count() == 0


def test_the_keyboard_keeps_rolls_picks_and_moves(poet):
    first, keys = poet.write("quatrain"), poet.page.keyboard
    poet.select(1)
    keys.press("Control+k")
    assert poet.kept == re.match(r"[\w']+", first[0])[0]
    keys.press("ArrowDown")
    with poet.changing():
        keys.press("Control+Shift+Enter")
    assert [n for n, line in enumerate(poet.lines) if line != first[n]] == [1]
    keys.press("Control+,")
    choice = poet.page.locator("#choices button").first.text_content()
    expect(poet.box).to_be_focused()
    keys.press("Tab")
    keys.press("Enter")
    keys.press("Alt+ArrowUp")
    assert poet.lines == [choice, first[0], *first[2:]] and poet.kept.startswith(choice)
    for _ in range(3):
        keys.press("Control+z")
    assert poet.lines == first


def test_a_typed_line_is_judged_as_it_is_typed_and_then_completed(poet):
    poet.choose_form("couplet")
    poet.box.press_sequentially("A zebra")
    expect(poet.page.locator("#faults")).to_contain_text("is not iambic pentameter (3 syllables)")
    poet.box.press_sequentially(" came to listen to the rain.")
    expect(poet.page.locator("#faults")).to_be_empty()
    with poet.changing():
        poet.press("Complete")
    assert poet.lines[0] == poet.kept == "A zebra came to listen to the rain."
    poet.page.get_by_label("Beats and rhymes").check()
    expect(poet.page.locator(".rhyme")).to_have_text(["A", "A"])
    expect(poet.page.locator(".word").nth(1)).to_have_attribute("data-beats", "/ ×")


def test_a_word_that_she_respells_is_hers_and_one_that_she_moves_keeps_its_source(poet):
    first, keys = poet.write("couplet"), poet.page.keyboard
    word = max(re.findall(r"\w+", first[0]), key=len)
    poet.select(first[0].index(word) + len(word))
    keys.press("Backspace")
    assert poet.kept == word[:-1]
    keys.press("Control+z")
    poet.select_words(first[1])
    keys.press("Control+x")
    poet.select(0)
    keys.press("Control+v")
    keys.type("\n\n")
    assert poet.text == f"{first[1]}\n\n{first[0]}\n" and poet.kept == ""
    expect(poet.page.locator("#legend")).not_to_contain_text("your own")


def test_a_refrain_is_one_line(poet):
    poet.write("triolet")
    own = "I stand and listen to the rain."
    poet.select_words(poet.lines[0])
    poet.page.keyboard.press("Delete")
    poet.wait_for_review()
    poet.page.keyboard.type(own)
    assert [poet.lines[n] for n in (0, 3, 6)] == [own] * 3 and poet.kept == own * 3
    poet.wait_for_review()
    poet.press("Keep line 8")
    before = poet.lines
    with poet.changing():
        poet.press("Roll the rest")
    assert [n for n, line in enumerate(poet.lines) if line != before[n]] == [2, 4, 5]
    poet.press("Keep line 4")
    assert own not in poet.kept


def test_a_completed_refrain_stays_hers_and_a_title_does_not_get_into_it(poet):
    poet.choose_form("triolet")
    poet.box.fill(own := "My laptop hums about the rain")
    with poet.changing():
        poet.press("Complete")
    poet.select(poet.text.rindex(own) + len(own))
    poet.page.keyboard.type("!")
    assert poet.kept.count(f"{own}!") == 3
    before = poet.text
    poet.select(0)
    poet.page.keyboard.type("Title\n\n")
    assert poet.text == f"Title\n\n{before}" and poet.kept.count(f"{own}!") == 3


def test_a_word_composed_as_on_a_phone_is_saved_and_goes_to_the_refrain(poet):
    first = poet.write("triolet")
    poet.select(0)
    keyboard = poet.page.context.new_cdp_session(poet.page)
    for begun in ("k", "ka", "か"):
        keyboard.send(
            "Input.imeSetComposition",
            {"text": begun, "selectionStart": len(begun), "selectionEnd": len(begun)},
        )
    poet.wait_until_saved()
    assert poet.server.saved()[0].startswith("か")
    keyboard.send("Input.insertText", {"text": "蚊"})
    assert poet.lines[0] == poet.lines[3] == poet.lines[6] == f"蚊{first[0]}"


def test_writing_afresh_leaves_a_draft_with_her_own_words(poet):
    poet.box.fill("my own line")
    poet.write("haiku")
    poet.wait_until_saved()
    assert poet.server.saved() == sorted(["my own line", poet.text])


def test_an_opened_poem_is_as_it_was_and_takes_no_rules(poet):
    poem = "  Dusk\n\n\t'Owls,' she said -- “iPhones”\n\n\n    and so  the rain\n"
    poet.set_rule("Letters", "Lipogram", "e")
    with poet.changing():
        poet.pick("#draft-file", "poem.txt", poem)
    assert poet.text == poem and poet.kept.split() and not poet.page.get_by_label("Lipogram").input_value()
    expect(poet.page.locator(".number[aria-pressed=true]")).to_have_count(2)
    expect(poet.page.locator("#verdict")).to_contain_text("It obeys")


def test_a_search_can_be_cancelled_and_ends_with_its_page(poet):
    poet.set_rule("Search", "Timeout", "600")
    poet.set_rule("Length", "Most words", "50")
    for stop in (lambda: poet.press("Cancel")), poet.reload:
        poet.press("Write")
        expect(poet.page.locator("#progress")).to_contain_text("Writing line")
        stop()
        expect(poet.page.locator("#progress")).to_be_hidden()
    assert len(poet.write("couplet")) == 2 and not poet.page.locator("#notices p").count()


@pytest.mark.parametrize(
    ("group", "label", "value"), [("Search", "Timeout", "900"), ("Length", "Lines", "-1")]
)
def test_a_rule_that_makes_no_sense_stays_and_stops_the_search(poet, group, label, value):
    poet.set_rule(group, label, value)
    poet.press("Write")
    for place in "#notices", "#verdict":
        expect(poet.page.locator(place)).to_contain_text(f"{label} must be")
    assert not poet.text and poet.page.get_by_label(label, exact=True).input_value() == value


def test_every_line_that_breaks_an_acrostic_is_counted(poet):
    poet.choose_form("free-verse")
    poet.box.fill("\n".join(f"and {number} more owls" for number in range(4)))
    poet.set_rule("Letters", "Acrostic", "owls")
    expect(poet.page.locator("#verdict")).to_have_text("4 lines break the rules.")


def test_a_guide_that_must_be_downloaded_says_so_when_it_is_chosen(poet):
    poet.page.locator("summary", has_text="Search").click()
    expect(poet.page.get_by_text("Downloads")).to_have_count(0)
    poet.page.locator("select[name=guide]").select_option(label="SmolLM2-135M")
    expect(poet.page.get_by_text("Downloads 270 MB on first use.")).to_be_visible()


@pytest.mark.parametrize("trouble", ["refused", "unanswered"])
def test_a_failed_save_shows_and_is_tried_again(poet, trouble):
    poet.server.troubles["save_draft"] = trouble
    poet.box.press_sequentially("The owl")
    expect(poet.page.locator("#saved")).to_have_text("Not saved")
    expect(poet.page.locator("#unsaved")).to_contain_text("The disk is full.")
    assert poet.download("Text") == "The owl\n"
    poet.reload()
    assert poet.text == "The owl"
    poet.server.troubles.clear()
    poet.wait_until_saved()
    assert poet.server.saved() == ["The owl"]


def test_a_late_answer_disturbs_no_typing(poet):
    first = poet.write("couplet")
    poet.server.troubles["search"] = "held"
    poet.press("Roll the rest")
    poet.wait_until_held()
    poet.select(0)
    poet.page.keyboard.type("ze")
    with poet.page.expect_response("**/api/search"):
        poet.server.release()
    poet.page.keyboard.type("bra ", delay=30)
    assert poet.lines == [f"zebra {first[0]}", first[1]]


def test_a_version_and_a_removed_draft_can_be_brought_back(poet):
    for text in "The owl is late", "The rain is early":
        poet.box.fill(text)
        poet.wait_until_saved()
    poet.press("Remove “The rain is early”")
    expect(poet.page.locator("#notices")).to_contain_text("Removed")
    poet.reload()
    for way, text in ("Removed", "The rain is early"), ("History", "The owl is late"):
        poet.press(way)
        poet.press("Bring back")
        expect(poet.box).to_have_value(text)
    poet.wait_until_saved()
    assert poet.server.saved() == ["The owl is late"]


def test_a_tab_that_is_come_back_to_shows_what_another_wrote(poet):
    poet.box.fill("The owl")
    poet.wait_until_saved()
    other = Poet(poet.page.context.new_page(), poet.server)
    other.box.fill("The owl is late")
    other.wait_until_saved()
    poet.page.evaluate("dispatchEvent(new Event('focus'))")
    expect(poet.box).to_have_value("The owl is late")
    poet.page.keyboard.type("et")
    poet.wait_until_saved()
    assert poet.server.saved() == ["The owlet is late"]


def test_an_erasure_is_drawn_and_becomes_a_draft_beside_its_page(poet, sample_text):
    poet.box.fill(page := " ".join(sample_text.split()[:150]))
    poet.choose_form("haiku")
    poet.press("Erasure")
    expect(poet.page.locator("#erasure")).to_be_visible()
    expect(poet.page.locator("#erasure")).not_to_have_js_property("naturalWidth", 0)
    assert ElementTree.fromstring(poet.download("Save the picture")).tag.endswith("svg")
    poet.press("Make it a draft")
    assert verseloom.check("haiku", haiku := poet.text) == []
    with poet.changing():
        poet.press("N+7")
    poet.wait_until_saved()
    assert poet.server.saved() == sorted([page, haiku, verseloom.transform("n+7", haiku)])


def test_a_form_of_her_own(poet):
    poet.press("Make your own from this")
    poet.page.get_by_label("Name of the form").fill("lune")
    poet.page.locator("#form-toml").fill("sylables = [3, 5, 3]")
    poet.press("Save")
    expect(poet.page.locator("#form-fault")).to_contain_text('Did you mean "syllables"?')
    poet.page.locator("#form-toml").fill("syllables = [3, 5, 3]")
    poet.press("Save")
    expect(poet.page.locator("#form")).to_have_value("lune")
    assert len(poet.write("lune")) == 3


@pytest.mark.parametrize(
    "poet", [PHONE, {"viewport": {"width": 1024, "height": 768}, "has_touch": True}], indirect=True
)
def test_by_touch_the_tools_and_the_choices_stand_beside_the_word(poet):
    page = poet.page
    with poet.changing():
        page.get_by_role("button", name="Write").tap()
    before, number = poet.text, page.locator("#underlay .word").count() - 3
    page.touchscreen.tap(*poet.middle_of_word(number))
    expect(page.locator("#tools")).to_be_in_viewport(ratio=1)
    page.get_by_role("button", name="Other words").tap()
    expect(page.locator("#choices li").first).to_be_visible()
    for part in page.locator("#offer"), page.locator("#underlay .word").nth(number):
        expect(part).to_be_in_viewport(ratio=0.99)
    assert 0 < page.locator("#offer").bounding_box()["y"] - poet.middle_of_word(number)[1] < 30
    choice = page.locator("#choices button").first.text_content()
    page.locator("#choices button").first.tap()
    assert poet.kept == choice and poet.lines[:-1] == before.splitlines()[:-1]
    page.get_by_role("button", name="Move the line up").tap()
    assert choice in poet.lines[-2]
    assert page.locator("html").evaluate("html => html.scrollWidth <= html.clientWidth")


@pytest.mark.parametrize("poet", [PHONE], indirect=True)
def test_the_marks_lie_under_their_words_where_lines_wrap(poet):
    poet.box.fill(
        "\t" + " a  long’ish — 🦉 line of Wavy office text," * 14 + "\n\n" + "unbroken" * 12 + "\nend\n" * 9
    )
    poet.wait_for_review()
    heights = poet.box.evaluate("box => [box.clientHeight, (box.style.height = 0) || box.scrollHeight]")
    assert abs(heights[0] - heights[1]) <= 1


def test_the_command_serves_a_draft_that_was_saved_to_a_file(poet, tmp_path):
    haiku = poet.write("haiku")
    saved = poet.download("Save to a file")
    assert json.loads(saved)["text"] == poet.text
    command = [sys.executable, "-m", "verseloom", "serve", "--no-browser", "--port", "0"]
    environment = os.environ | {HOME_VARIABLE: str(tmp_path / "other")}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as process:
        try:
            poet.server.address = process.stdout.readline().strip()
            other = Poet(poet.page.context.new_page(), poet.server)
            with other.changing():
                other.pick("#draft-file", "a.json", saved)
            assert other.lines == haiku and not other.kept
            other.wait_until_saved()
        finally:
            process.terminate()
