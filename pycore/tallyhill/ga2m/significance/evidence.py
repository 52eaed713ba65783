"""The test of a pair: an F test between two nested regressions of the model's residuals.

    without the pair:   residual ~ a + b
    with it:            residual ~ a + b + a:b

Here a and b stand for the two features' patterns (`patterns.py`): a category's indicators, or a number's line and
waves. They are in both regressions, so that an error in a shape function is not taken for a pair.

1. Fit both, and test the drop in deviance that the products a:b bring.
2. Nobody knows how wavy the pair is, so try a few products, and then more. Keep the most significant try.
3. Check it against the two things that make an F test look too good: unequal variances, and small counts.
4. Multiply its p-value by the number of tries (Bonferroni).
"""

from collections.abc import Callable, Collection
from dataclasses import replace

from tallyhill.ga2m.backfit import Backfit, Key
from tallyhill.ga2m.significance.ftest import NOTABLE, Evidence, FTest
from tallyhill.ga2m.significance.grid import Grids
from tallyhill.ga2m.significance.grouped import AllPairs, can_fit_all_pairs, is_grouped
from tallyhill.ga2m.significance.regression import Regression, nested_regressions
from tallyhill.ga2m.significance.residuals import PairResiduals, Residuals
from tallyhill.glm.models.poisson import POISSON
from tallyhill.notes import Note

_WORTH_CHECKING = 0.05


class PairTests:
    """Tests a table's pairs: against all the others where that model can be fitted, or else against those chosen."""

    def __init__(self, fit: Backfit, excluded: Collection[Key] = ()) -> None:
        self._all_pairs = AllPairs(fit, excluded) if can_fit_all_pairs(fit) else None
        self._winsorise, self._grids = not is_grouped(fit), Grids()

    def given(self, fit: Backfit, level: float = 1.0) -> Callable[[Key], Evidence]:
        """The test. A p-value above the level may be understated, since no more work is spent on it."""
        if self._all_pairs:
            return self._all_pairs.evidence
        residuals = Residuals(fit, self._winsorise)
        return lambda pair: evidence(PairResiduals(residuals, pair), self._grids, level)

    @property
    def notes(self) -> list[Note]:
        return [Note("ga2m.assumed_poisson")] if self._all_pairs and self._all_pairs.assumes_poisson else []


def evidence(residuals: PairResiduals, grids: Grids, level: float) -> Evidence:
    """The four steps above."""
    grid = grids.of(residuals.first, residuals.second, residuals.rows)
    without, *tries = nested_regressions(grid, residuals.sums, residuals.weights)

    tests = {each: test for each in tries if (test := f_test(residuals, without, each))}
    if not tests:
        return Evidence()
    best = min(tests, key=lambda each: tests[each].p)
    test = tests[best]

    # A check can only raise the p-value, so a pair that has already failed is spared it.
    if test.p < _WORTH_CHECKING and len(tests) * test.p < level:
        test = allowing_for_unequal_variances(test, residuals, without, best)
        if residuals.family is POISSON and len(tests) * test.p < level:
            test = allowing_for_small_counts(test, without, best)

    return Evidence.of(list(tests.values()), test, _notable_drop(residuals, without, tries[0]))


def f_test(residuals: PairResiduals, without: Regression, with_pair: Regression) -> FTest | None:
    """The dispersion is Pearson's χ²/df of what is left after the pair. None if there are no df to test with."""
    drop = with_pair.explained - without.explained
    df = with_pair.rank - without.rank
    chi2_left = residuals.chi2 - with_pair.explained
    df_left = residuals.df_after(without.rank) - df
    if df == 0 or df_left < 1:
        return None
    return FTest(drop, df, max(chi2_left / df_left, residuals.least_dispersion), df_left)


def allowing_for_unequal_variances(
    test: FTest, residuals: PairResiduals, without: Regression, with_pair: Regression
) -> FTest:
    """One dispersion for all rows is too small if the pair rests on the noisier ones.

    The sandwich estimate takes each row's own squared residual as its variance.
    """
    squares = residuals.squares_after(with_pair.fitted)
    # Residuals are smaller than errors, since the fit has moved towards them.
    inflation = residuals.effective_rows / test.df_left
    return test.corrected(inflation * with_pair.sandwich(without, squares))


def allowing_for_small_counts(test: FTest, without: Regression, with_pair: Regression) -> FTest:
    """A regression of residuals is one step of Newton's method, which makes its drop a score statistic.

    Where expected counts are small, that overstates the likelihood-ratio statistic. The lesser of the two counts.
    """
    likelihood_ratio = with_pair.drop_at_maximum() - without.drop_at_maximum()
    return replace(test, drop=min(test.drop, likelihood_ratio))


def _notable_drop(residuals: PairResiduals, without: Regression, first_try: Regression) -> float:
    """The drop that a pair worth finding would bring: its size², times the information on it.

    Only the share of a product that the features' own patterns do not explain, its tolerance, is informative.
    """
    information = float(residuals.weights.sum()) * first_try.best_tolerance(without)
    return (NOTABLE * residuals.unit) ** 2 * information
