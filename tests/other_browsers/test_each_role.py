"""One flow of each role in Firefox and WebKit, through WebDriver. `make browsers` runs them."""

import os
import shutil

import pytest
from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.conftest import PASSWORD, first_run_link
from tests.support.clients import PEOPLE, Night, eventually


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr") or shutil.which("firefox")
    return webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))


def webkit():
    return webdriver.WebKitGTK(
        webdriver.WebKitGTKOptions(), webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"))
    )


class Browser:
    def __init__(self, driver, installation):
        self.driver, self.web = driver, installation.serve()
        self.installation = installation

    def open(self, url):
        self.driver.get(url if url.startswith("http") else self.web.url + url)

    def wait(self, condition):
        return WebDriverWait(self.driver, 20, 0.1, [WebDriverException]).until(lambda driver: condition())

    def visible(self, selector, by=By.CSS_SELECTOR):
        return self.wait(lambda: [each for each in self.driver.find_elements(by, selector) if each.is_displayed()])

    def click(self, element):
        self.driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", element)
        element.click()

    def press(self, text):
        self.click(self.visible(f"(//button | //a | //summary)[contains(normalize-space(), '{text}')]", By.XPATH)[0])

    def type(self, selector, text):
        self.visible(selector)[0].send_keys(text)

    def sees(self, text, selector="main"):
        self.wait(lambda: text in self.driver.find_element(By.CSS_SELECTOR, selector).text)

    def look(self, name):
        """Check that nothing spills over the side. With SCREENSHOTS set to a folder, keep a picture too."""
        if folder := os.environ.get("SCREENSHOTS"):
            self.driver.save_screenshot(f"{folder}/{self.driver.name}-{name}.png")
        assert self.driver.execute_script("return document.documentElement.scrollWidth <= innerWidth"), name


@pytest.fixture(params=[firefox, webkit])
def browser(request, installation):
    with request.param() as driver:
        driver.set_window_size(500, 900)
        yield Browser(driver, installation)
    assert installation.complaints() == []


def test_an_organiser_sets_up_a_night_types_a_slip_and_sees_the_projector(browser):
    browser.driver.set_window_size(1280, 900)
    browser.open(first_run_link(browser.web))
    browser.type("[name=username]", "anna")
    browser.type("[type=password]", PASSWORD)
    browser.press("Create my account")
    browser.press("New tournament")
    browser.type("[name=name]", "Tuesday")
    browser.press("Create, and add players")
    browser.type("[name=roster]", Keys.ENTER.join(["Ada", "Ben", "Cy", "Dee"]))
    browser.press("Add players")
    browser.press("Start round 1")
    browser.type("#slip [name=table]", "1 ")
    for count in ("0 ", "3 ", "6 ", "9 "):
        browser.driver.switch_to.active_element.send_keys(count)
    browser.sees("Every result of round 1 is in")
    browser.look("desk")
    browser.open(browser.driver.current_url.replace("desk/", "screen/"))
    browser.sees("Standings", ".slide.shown")
    browser.look("projector")


def test_a_referee_joins_and_sends_a_result(browser):
    night = Night(browser.installation.organiser(browser.web), PEOPLE[:8])
    match = night.draw()["matches"][0]
    browser.open(night.get("referee-links/")[0]["url"])
    browser.type("[name=name]", "Rena")
    browser.press("Start refereeing")
    browser.click(browser.visible(".pick")[0])
    browser.sees("Send result")
    browser.driver.execute_async_script("setTimeout(arguments[0], 600)")  # Sooner would pass for a double tap.
    browser.click(browser.visible(".contender > button")[1])
    for count, box in enumerate(browser.visible(".contender input"), start=3):
        box.send_keys(str(count))
    browser.look("result")
    browser.press("Send result")
    state = eventually(lambda: (found := night.api.get(f"games/{match['games'][0]}/")["state"])["finished"] and found)
    assert state["cards_left"] == {"N": 3, "E": 0, "S": 4, "W": 5}


def test_a_player_signs_up_is_alerted_and_follows_the_bracket(browser):
    api = browser.installation.organiser(browser.web)
    night = Night(api, PEOPLE[:7], [{"format": "knockout"}], sign_up_open=True)
    browser.open(f"/t/{night.id}/sign-up/")
    browser.type("[name=name]", "Ada" + Keys.ENTER)
    browser.press("Alert me")
    browser.sees("Alerts are on")
    round_ = night.draw()
    browser.wait(lambda: browser.driver.title.startswith("● Go to table"))
    browser.look("me")
    browser.press("Bracket")
    assert "Ada" in browser.visible(".followed")[0].text
    night.play(round_)
    browser.sees("Final", "#bracket-bar [aria-current=page]")
    browser.look("bracket")
    browser.press("Show the whole bracket")
    browser.look("whole-bracket")
    browser.press("More")
    browser.press("Standings")
    browser.sees("Ada", "tr.own")
    browser.press("Copy as text")
    browser.sees("Copied", ".toast")
