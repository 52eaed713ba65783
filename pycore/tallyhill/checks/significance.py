"""The verdict's family-wise significance level, 5%, and each kind of test's share of it."""

from tallyhill.notes import Note

ONE_TEST = 0.05
"""The level at which a reader takes a single test."""
RICHER_MODEL = 0.0125
SHAPE = 0.01
LEFT_OUT = 0.01
UNDERDISPERSION = 0.0075
VARYING_ZEROS = UNDERDISPERSION
"""Only a model with θ is tested for these, and only one without it for underdispersion, so the two have one share."""
PLOT = 0.002
"""Each of the four plots."""
OUTLIER = 0.002
OUTLIER_BEHIND_A_FINDING = 0.05
"""No share of the 5%: this outlier only takes the place of a finding that does not hold without it."""


def p_in_words(p: float) -> Note:
    return Note("checks.p_tiny") if p < 1e-4 else Note("checks.p", p=float(f"{p:.2g}"))
