"""In Korean the examples are Korean too, while whatever is stored or typed keeps its own names."""

import json
import re

import pytest
from playwright.sync_api import expect

from tools.driver import VIEWS

WORDS = """() => {
  const code = "pre, code, kbd, math, style, textarea, .cm-content, [lang=en], [data-file]";
  const texts = [];
  for (const element of document.querySelectorAll("#app *")) {
    for (const name of ["aria-label", "aria-valuetext", "title", "placeholder", "data-heading"])
      texts.push(element.getAttribute(name) ?? "");
    if (element.closest(code)) continue;
    if (element.matches("input[type=text]")) texts.push(element.value);
    texts.push(...[...element.childNodes].map((node) => node.nodeType === Node.TEXT_NODE ? node.data : ""));
  }
  return [...new Set(texts)];
}"""
NOT_WORDS = {
    *("Tallyhill", "English", "NumPy", "FAST", "GAM", "GA", "AIC", "RSS", "CSV"),
    *("Ctrl", "Enter", "Esc", "Shift", "Delete"),
    *("exp", "log", "factor", "se", "drop", "step"),
}
"""Proper names, keys, notation, and the functions drop1 and step."""


def english(app):
    """Each text on the page, seen or read out, that has an English word."""
    texts = app.page.evaluate(WORDS)
    return {text for text in texts if set(re.findall("[A-Za-z]{2,}", text)) - NOT_WORDS}


def write(app, formula):
    app.page.locator(".formula-field textarea").fill(formula)
    app.page.keyboard.press("Enter")
    return app.ready()


@pytest.mark.parametrize("example", ["stall", pytest.param("insurance", marks=pytest.mark.exhaustive)])
def test_no_tab_or_menu_has_an_english_word(fresh, example):
    app = fresh(locale="ko-KR").visit()
    found = english(app)
    app.example(example)
    for tab, part in VIEWS:
        found |= english(app.tab(tab, part))
    for tab, menus in {"climb": ("x", "y", "brush"), "coefficients": ("terms", "bases")}.items():
        app.tab(tab)
        if "bases" in menus:
            # Only a model with a category has reference levels.
            app.page.get_by_label("다른 설명변수 보정").check()
            app.ready()
        for menu in menus:
            app.menu(menu)
            found |= english(app)
            app.page.keyboard.press("Escape")
    app.page.locator(".canvas .point").first.hover(force=True)
    assert found | english(app.ready()) == set() and app.errors == []


def test_labels_are_shown_and_names_are_stored(app):
    formula = "cups ~ price * weekend + I(price^2) + log(temperature) + I(temperature/price)"
    write(app.tab("coefficients"), formula)
    stored, coefficients = app.download("Scene file"), app.coefficients
    app.language("ko")
    terms = ["가격", "주말[예]", "가격²", "log(기온)", "I(기온/가격)", "가격 × 주말[예]"]
    for term in terms:
        expect(app["equation"]).to_contain_text(f" × {term}")
    assert english(app) | english(app.tab("predict")) | english(app.tab("coefficients")) == set()
    for term in ["(절편)", *terms]:
        expect(app.page.get_by_role("radio", name=term).first).to_be_attached()
    expect(app.page.locator(".formula-field textarea")).to_have_value(formula)
    assert app.coefficients == coefficients and "price × weekend[yes]" in coefficients

    write(app, "cups ~ 가격")
    expect(app.page.locator(".stored-names li").first).to_have_text("가격 price")
    expect(app.page.locator(".stored-names li").first).to_be_visible()
    write(app, "cups ~ prise")
    expect(app["formula-note"]).to_contain_text("price")
    app.page.keyboard.press("Escape")
    assert app.language("en").download("Scene file") == stored

    cell = app.language("ko").tab("table").page.locator("tbody tr").first.locator("input").nth(1)
    expect(cell).to_have_value("아니요")
    cell.fill("예")
    cell.press("Enter")
    app.ready().menu("column price").locator("input[type=text]").fill("cost")
    app.page.keyboard.press("Enter")
    app.page.keyboard.press("Escape")
    expect(app.ready().page.locator('[data-menu="x"]')).to_have_text("cost")
    cost, weekend, *_ = json.loads(app.language("en").download("Scene file"))["columns"]
    assert (cost["name"], weekend["levels"], weekend["values"][0]) == ("cost", ["no", "yes"], 1)

    app.language("ko").tab("climb").open(b"price,weekend,cups\n1,no,9\n2,yes,7\n3,no,4\n4,yes,4\n")
    expect(app["equation"]).to_contain_text("× price")
    assert not re.search("가격|주말|잔 수", app.page.inner_text("#app"))
