"""What `Regression.check` returns."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from tallyhill.api import display
from tallyhill.api.plotting import require_matplotlib
from tallyhill.notes import InputError, Note
from tallyhill.strict_json import Json

if TYPE_CHECKING:
    from tallyhill.plot.figure import NotebookFigure


@dataclass(frozen=True)
class Check:
    verdict: str
    text: str
    add_terms: list[str]
    use_model: str | None
    diagnostics: Json | None

    def __repr__(self) -> str:
        remedy = f", add {display.shortened(', '.join(self.add_terms))}" if self.add_terms else ""
        return f"<Check: {self.verdict}{remedy}{f', use {self.use_model}' if self.use_model else ''}>"

    def _repr_html_(self) -> str:
        headline, evidence = self._sentences()
        remedies = [Note("api.add_terms", terms=self.add_terms)] if self.add_terms else []
        remedies += [Note("api.use_model", model=self.use_model)] if self.use_model else []
        rows = [
            [Note(f"checks.panel.{name}"), Note("api.outside" if plot["flagged"] else "api.inside")]
            for name, plot in (self.diagnostics or {}).items()
        ]
        return display.block(
            display.heading(headline),
            display.paragraph(evidence),
            display.table([Note("api.check"), Note("api.finding")], rows) if rows else "",
            display.paragraph(*remedies),
        )

    def plot(self) -> "NotebookFigure":
        """The four diagnostic plots under the verdict, as a matplotlib figure."""
        require_matplotlib()
        from tallyhill.plot.checks import checks_figure

        if self.diagnostics is None:
            raise InputError("api.no_check_plots", why=self._sentences()[1])
        return checks_figure(self.diagnostics, *self._sentences())

    def _sentences(self) -> tuple[str, str]:
        """The headline, and the evidence."""
        headline, _, evidence = self.text.partition(". ")
        return headline, evidence
