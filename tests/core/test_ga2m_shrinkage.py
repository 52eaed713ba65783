"""How much the GA²M shrinks its terms."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from statsmodels.api import families

from tallyhill import fit_ga2m
from tests.paths import DATA, reference


def test_a_table_of_categories_is_predicted_as_well_as_by_a_regression():
    table = pd.read_csv(DATA / "counts" / "insurance.csv")
    rng, poisson, ours, theirs = np.random.default_rng(1), families.Poisson(), 0, 0
    for _ in range(2):
        folds = rng.permutation(len(table)) % 5
        for fold in range(5):
            train, test = table[folds != fold], table[folds == fold]
            glm = smf.glm("Claims ~ District + Group + Age", train, family=poisson, exposure=train.Holders)
            theirs += poisson.deviance(test.Claims, glm.fit().predict(test, exposure=test.Holders))
            ours += poisson.deviance(test.Claims, fit_ga2m(train, "Claims", exposure="Holders").predict(test))
    assert ours < 1.03 * theirs


@pytest.mark.slow
def test_a_pair_at_the_significance_level_costs_little_beside_a_regression():
    table = pd.read_csv(reference("counts/warpbreaks.csv"))
    rng, poisson, ours, theirs = np.random.default_rng(0), families.Poisson(), 0, 0
    for _ in range(4):
        folds = rng.permutation(len(table)) % 5
        for fold in range(5):
            train, test = table[folds != fold], table[folds == fold]
            glm = smf.glm("breaks ~ wool + tension", train, family=poisson).fit()
            theirs += poisson.deviance(test.breaks, glm.predict(test))
            ours += poisson.deviance(test.breaks, fit_ga2m(train, "breaks").predict(test))
    assert ours < 1.03 * theirs


def test_a_pair_enters_gradually_as_its_evidence_grows():
    def log_odds_ratio(counts):
        a, b, c, d = np.log(counts)
        return a - b - c + d

    table, shares = {"a": [*"ppqq"], "b": [*"uvuv"]}, []
    for last in range(480, 800, 2):
        counts = [400, 400, 400, last]
        if (fit := fit_ga2m(table, counts)).pairs:
            shares.append(log_odds_ratio(fit.predict(table)) / log_odds_ratio(counts))
            if len(shares) == 40:
                break
    assert shares[0] < 0.1 and np.diff(shares).max() < 0.2 and shares[-1] > 0.85


def test_noise_does_not_stripe_a_straight_pair():
    """The truth has five coefficients."""
    for seed in range(4, 14):
        rng = np.random.default_rng(seed)
        age, smokes = rng.uniform(20, 70, 160).round(), rng.choice(["smoker", "never"], 160)
        bmi, years = rng.normal(26, 4, 160).round(1), rng.uniform(1, 6, 160).round(1)
        smoking = (smokes == "smoker") * (0.4 + 0.035 * (age - 45))
        visits = rng.poisson(years * np.exp(0.3 + 0.01 * (age - 45) + smoking + 0.03 * (bmi - 26)))
        table = {"age": age, "smokes": smokes, "bmi": bmi, "years": years, "visits": visits}
        assert fit_ga2m(table, "visits", exposure="years").edf < 15
