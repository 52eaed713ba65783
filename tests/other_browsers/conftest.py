"""The system's Firefox and WebKitGTK, each through its own driver. Playwright drives only its own builds of them."""

import shutil
from types import SimpleNamespace

import pytest
from marionette_driver.marionette import Marionette
from selenium import webdriver
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.keys import Keys


def program(package, *names):
    return next(filter(None, map(shutil.which, names)), None) or pytest.fail(
        f"{names[0]} is missing: on Debian, run `apt install {package}`.", pytrace=False
    )


def firefox(folder):
    binary = program("firefox-esr", "firefox", "firefox-esr")
    driver = Marionette(
        app="fxdesktop", bin=binary, headless=True, workspace=str(folder), gecko_log=str(folder)
    )
    driver.start_session()
    driver.set_window_rect(width=1280, height=820)

    def stroke(start, *rest):
        pointer = driver.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
        pointer.pointer_move(*start).pointer_down()
        for place in rest:
            pointer.pointer_move(*place)
        pointer.pointer_up().perform()

    def type_over(text):
        keys = driver.actions.sequence("key", "keyboard")
        keys.key_down(Keys.CONTROL).send_keys("a").key_up(Keys.CONTROL).send_keys(text).perform()

    return SimpleNamespace(
        go=driver.navigate, run=driver.execute_script, stroke=stroke, type_over=type_over, quit=driver.cleanup
    )


def webkit(folder):
    service = webdriver.WebKitGTKService(program("webkit2gtk-driver", "WebKitWebDriver"))
    driver = webdriver.WebKitGTK(options=webdriver.WebKitGTKOptions(), service=service)
    driver.set_window_size(1280, 820)

    def stroke(start, *rest):
        actions = ActionBuilder(driver, duration=0)
        actions.pointer_action.move_to_location(*start).pointer_down()
        for place in rest:
            actions.pointer_action.move_to_location(*place)
        actions.pointer_action.pointer_up()
        actions.perform()

    def type_over(text):
        keys = webdriver.ActionChains(driver)
        keys.key_down(Keys.CONTROL).send_keys("a").key_up(Keys.CONTROL).send_keys(text).perform()

    return SimpleNamespace(
        go=driver.get, run=driver.execute_script, stroke=stroke, type_over=type_over, quit=driver.quit
    )


@pytest.fixture(params=[firefox, webkit])
def browser(request, tmp_path):
    """`go(address)`, `run(script)`, `type_over(text)`, and `stroke(*pixels)`, which is a click or a drag."""
    started = request.param(tmp_path)
    yield started
    started.quit()
