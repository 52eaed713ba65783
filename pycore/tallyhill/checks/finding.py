"""What the checks conclude, and the step that follows from it."""

from dataclasses import dataclass
from typing import Literal

from tallyhill.formula import Model, Term
from tallyhill.notes import Note

Kind = Literal["fine", "left_out", "shape", "spread", "zeros", "tidy", "too_few", "not_checked"]
NextStep = Literal["terms", "model", "set_aside", "ga2m", "residuals", "table", "coefficients"]
"""The first three change the fit. The others are places to look, where no change is called for or would mend it."""


@dataclass(frozen=True)
class Verdict:
    kind: Kind
    evidence: tuple[Note, ...]
    step: NextStep
    terms: tuple[Term, ...] = ()
    model: Model | None = None
    constant_zero: bool = False
    """`model` has a best fit only if its zero part is an intercept alone."""
    row: int | None = None
    """The row of the table to set aside."""
    variant: Literal["missing_zeros", "varying_zeros", "outlier", "distribution", "weak"] | None = None
    """A case of `kind` that has a headline of its own."""
    explained: float | None = None
    """For a nonlinearity that no term mends: about what share of the residual variance it accounts for."""

    @property
    def headline(self) -> Note:
        return Note(f"checks.verdict.{self.variant or self.kind}")
