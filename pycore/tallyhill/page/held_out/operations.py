"""Cross-validation for the page. It refits every model several times, so it gives way to all other work."""

from collections.abc import Generator
from typing import Literal, TypedDict, TypeVar

from tallyhill.ga2m.held_out import of_smoothings, of_stages
from tallyhill.ga2m.stages import Stage
from tallyhill.notes import Note
from tallyhill.page.request import Request
from tallyhill.page.wire import operation
from tallyhill.steps import relayed
from tallyhill.strict_json import Figure

Result = TypeVar("Result")


class BackgroundProgress(TypedDict):
    background: Literal[True]
    """It comes first, where the worker looks for it."""
    note: Note


class HeldOutStage(TypedDict):
    stage: Stage
    loglik: Figure
    is_better: bool | None


class HeldOutStages(TypedDict):
    stages: list[HeldOutStage]
    rows: int
    left_out: int
    folds: int


class FlexibilityStop(TypedDict):
    smoothing: float
    df: float
    fitted: Figure
    held_out: Figure


def _in_background(work: Generator[object, None, Result]) -> Generator[BackgroundProgress, None, Result]:
    progress: BackgroundProgress = {"background": True, "note": Note("flexibility.working")}
    yield progress
    return (yield from relayed(work, lambda _: progress))


@operation
def held_out(request: Request) -> Generator[BackgroundProgress, None, HeldOutStages]:
    def work() -> Generator[object, None, HeldOutStages]:
        found = yield from of_stages(request.folds(), request.regression().fit, request.scene.view.smoothing)
        return {
            "stages": [
                {"stage": s.stage, "loglik": s.loglik, "is_better": s.is_better} for s in found.stages
            ],
            "rows": found.rows,
            "left_out": found.left_out,
            "folds": found.folds,
        }

    return _in_background(work())


@operation
def flexibility(
    request: Request, smoothings: list[float]
) -> Generator[BackgroundProgress, None, list[FlexibilityStop]]:
    def work() -> Generator[object, None, list[FlexibilityStop]]:
        found = (yield from request.search()).found
        stops = yield from of_smoothings(request.folds(), found, smoothings)
        return [
            {"smoothing": smoothing, "df": stop.df, "fitted": stop.fitted, "held_out": stop.held_out}
            for smoothing, stop in zip(smoothings, stops, strict=True)
        ]

    return _in_background(work())
