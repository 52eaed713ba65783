"""The models' names, and what R calls each. A pasted call is read by this table, and a script is written by it."""

from typing import Literal, NamedTuple

from tallyhill.notes import Note

Model = Literal[
    "poisson", "quasipoisson", "negbin", "zip", "zinb", "hurdle", "hurdle_negbin", "ols", "logistic"
]


class InR(NamedTuple):
    function: str
    family: str
    """The argument `family` of glm, or `dist` of zeroinfl and hurdle."""
    link: str
    """The argument `link`, which for zeroinfl and hurdle is the zero part's."""


IN_R: dict[Model, InR] = {
    "poisson": InR("glm", "poisson", "log"),
    "quasipoisson": InR("glm", "quasipoisson", "log"),
    "negbin": InR("glm.nb", "negbin", "log"),
    "zip": InR("zeroinfl", "poisson", "logit"),
    "zinb": InR("zeroinfl", "negbin", "logit"),
    "hurdle": InR("hurdle", "poisson", "logit"),
    "hurdle_negbin": InR("hurdle", "negbin", "logit"),
    "logistic": InR("glm", "binomial", "logit"),
    "ols": InR("glm", "gaussian", "identity"),
}


def model_label(model: Model) -> Note:
    return Note(f"regression.model.{model}")
