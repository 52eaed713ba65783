"""A seeded user who edits one table after another in two tabs. Every edit must be in the saved work at the end."""

import json
import random
from collections.abc import Callable
from dataclasses import dataclass

from tallyhill import examples
from tallyhill.scene.storage import to_link
from tools.driver import App

_SMALL_EXAMPLES = ("stall", "aids", "empty", "spread")
# Unlike a built-in lesson's, its step locks nothing and shows every control, so all habits go on inside it.
_STEP = {"id": "1", "example": "aids", "ask": "What do you see?", "answer": {"kind": "text"}}
_ACTIVITY = json.dumps(
    {"format": "tallyhill-activity", "version": 1, "id": "roam", "title": "Roam", "steps": [_STEP]}
).encode()


@dataclass(frozen=True)
class _Edit:
    """A point that was added."""

    row: int
    column: str
    count: float


class _Roamer:
    def __init__(self, app: App, seed: int) -> None:
        self.tabs, self.app, self.chance = [app], app, random.Random(seed)
        self.address = app.page.url
        self.edits: list[_Edit] = []

    def habits(self) -> list[tuple[int, Callable[[], object]]]:
        return [
            (12, self.add_a_point),
            (3, self.open_a_file),
            (3, lambda: self.choose("data", f".item[value={self.chance.choice(_SMALL_EXAMPLES)}]")),
            (2, self.follow_a_link),
            (2, self.start_or_leave_a_lesson),
            (1, lambda: self.choose("options", f"text={self.chance.choice(['Reset to', 'Clear all'])}")),
            (2, lambda: self.choose("data", "[value=saved-work]")),
            (1, self.simulate),
            (1, lambda: self.app.reload()),
            (2, self.change_tab),
        ]

    def choose(self, menu: str, selector: str) -> None:
        choices = self.app.menu(menu).locator(selector)
        self.app.page.wait_for_timeout(50)  # the saved work is listed once it has been read
        if choices.count():
            choices.last.click()
        else:
            self.app.page.keyboard.press("Escape")

    def add_a_point(self) -> None:
        app = self.app.ready()
        edit = _Edit(app.count, app.page.inner_text("[data-menu=y]"), self.chance.randint(1, 9))
        across = app.within("points", self.chance.uniform(0.1, 0.9), 0)[0]
        app.page.keyboard.down("Shift")
        app.page.mouse.click(across, app.pixel(0, edit.count)[1])
        app.page.keyboard.up("Shift")
        assert app.count == edit.row + 1
        self.edits.append(edit)

    def open_a_file(self) -> None:
        rows = (f"{x},{self.chance.randrange(10, 40)}\n" for x in range(self.chance.randint(5, 60)))
        self.app.open(f"dose,cases{len(self.edits)}\n{''.join(rows)}".encode())

    def follow_a_link(self) -> None:
        link = to_link(examples.load(self.chance.choice(_SMALL_EXAMPLES)))
        self.app.page.evaluate("(link) => { location.hash = `scene=${link}`; }", link)

    def start_or_leave_a_lesson(self) -> None:
        if self.app["lesson"].count():
            self.app.button("Leave the lesson").click()
        else:
            self.app.open(_ACTIVITY, "activity.json")

    def simulate(self) -> None:
        self.app.tab("simulate").press("Draw a sample").tab("climb")

    def change_tab(self) -> None:
        if len(self.tabs) == 1:
            self.tabs.append(App(self.app.page.context.new_page()).visit(self.address))
        self.app = self.tabs[self.app is self.tabs[0]]
        self.app.page.bring_to_front()  # a tab behind another is seldom laid out


def roam(app: App, actions: int, seed: int) -> int:
    """Raises AssertionError if an edit is lost. Gives how many were made."""
    user = _Roamer(app, seed)
    weights, habits = zip(*user.habits(), strict=True)
    for _ in range(actions):
        user.chance.choices(habits, weights)[0]()
    for tab in user.tabs:
        assert tab.ready().reload().errors == []
        tab.page.close()
    tables = _all_saved(App(app.page.context.new_page()).visit(user.address))
    lost = [
        e for e in user.edits if not any(t.get(e.column, [])[e.row : e.row + 1] == [e.count] for t in tables)
    ]
    assert lost == [], lost
    return len(user.edits)


def _all_saved(app: App) -> list[dict[str, list[float]]]:
    tables = []
    for k in range(app.saved_work().count()):
        (app.saved_work() if k else app["saved-list"].locator("li")).nth(k).get_by_text("Open").click()
        columns = json.loads(app.ready().download("Scene file"))["columns"]
        tables.append({column["name"]: column["values"] for column in columns})
    return tables
