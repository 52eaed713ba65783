from tools.wire.models import REGISTRY, registry
from tools.wire.tabs import TABS, tabs
from tools.wire.typescript import DECLARATIONS, typescript


def test_the_pages_types_are_the_cores_present_ones():
    assert DECLARATIONS.read_text(encoding="utf-8") == typescript(), "Run `python build.py types`."


def test_the_pages_models_are_the_cores_present_ones():
    assert REGISTRY.read_text(encoding="utf-8") == registry(), "Run `python build.py types`."


def test_the_pages_tabs_are_those_that_an_activity_may_name():
    assert TABS.read_text(encoding="utf-8") == tabs(), "Run `python build.py types`."
