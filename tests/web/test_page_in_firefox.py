"""The same page in Firefox, through WebDriver."""

import pytest
from browsing import program
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait

TYPED = "  i stand a ___ and listen to the 'rain'"


@pytest.fixture
def firefox(server, monkeypatch):
    monkeypatch.setenv("SE_OFFLINE", "true")
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        driver.set_window_size(1280, 900)
        driver.get(server.address)
        yield driver


def test_type_complete_choose_undo_and_reload(firefox, server):
    def find(selector):
        return firefox.find_element("css selector", selector)

    def until(test):
        return WebDriverWait(firefox, 60, 0.05).until(lambda _: test())

    def text():
        return find("#poem").get_property("value")

    until(lambda: find("#poem").is_enabled())
    find("#form option[value=couplet]").click()
    find("#poem").send_keys(f"Dusk\n\n{TYPED}")
    until(lambda: find("#complete").is_enabled())
    find("#complete").click()
    until(lambda: "obeys" in find("#verdict").text)
    completed = text()
    assert completed.startswith("Dusk\n\n  i stand a ") and " and listen to the 'rain'\n  " in completed

    # The click lands in the text box, so this also shows that the marks lie under their words.
    ActionChains(firefox).move_to_element(firefox.find_elements("css selector", ".word")[5]).click().perform()
    until(lambda: find("#tools").is_displayed())
    find("[data-act=other-words]").click()
    choice = until(lambda: find("#choices button"))
    word = choice.text
    choice.click()
    assert text() == completed.replace("listen", word, 1)

    find("#poem").send_keys(Keys.CONTROL, "z")
    assert text() == completed
    find("#poem").send_keys(Keys.CONTROL, Keys.END)
    find("#poem").send_keys("\n\nzebra")
    firefox.refresh()
    until(lambda: find("#poem").is_enabled() and find("#saved").text == "Saved")
    assert server.saved() == [text()] == [f"{completed}\n\nzebra"] and not find("#notices").text
