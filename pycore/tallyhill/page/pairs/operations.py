"""The operations of the Pairs place."""

from tallyhill.page.climb.stages import sweeps_of
from tallyhill.page.pairs import selection, terms
from tallyhill.page.pairs.heatmap import Pairs, heatmap
from tallyhill.page.pairs.surface import Surface
from tallyhill.page.pairs.surface import surface as surface_of
from tallyhill.page.pairs.sweeps import Sweeps, swept
from tallyhill.page.progress import (
    Searching,
    SearchingThenWorking,
    with_progress,
)
from tallyhill.page.request import Request
from tallyhill.page.wire import operation
from tallyhill.report.breakdown import Product
from tallyhill.report.breakdown import breakdown as breakdown_of
from tallyhill.report.fast import WorkedCase, worked_case


@operation
def sweeps(request: Request) -> Searching[Sweeps]:
    return swept((yield from sweeps_of(request)))


@operation
def pairs(request: Request) -> Searching[Pairs]:
    return heatmap((yield from request.pairs()).search)


@operation
def surface(request: Request, pair: list[str]) -> Searching[Surface]:
    return surface_of((yield from request.pairs()), pair)


@operation
def ga2m_terms(request: Request) -> Searching[terms.Terms]:
    return terms.terms((yield from request.pairs()).found)


@operation
def breakdown(request: Request, row: int) -> Searching[Product]:
    return breakdown_of((yield from request.pairs()).found, row)


@operation
def replay(request: Request, number: int, pair: list[str] | None) -> Searching[selection.Round]:
    return selection.replay((yield from request.pairs()), number, pair)


@operation
def fast_map(request: Request, pair: list[str] | None) -> Searching[selection.GainMap]:
    return selection.fast_map((yield from request.pairs()), pair)


@operation
def fast_cut(request: Request, pair: list[str], cut: list[int]) -> Searching[selection.CutSums]:
    return selection.fast_cut((yield from request.pairs()), pair, *cut)


@operation
def fast_worked(request: Request) -> WorkedCase:
    return worked_case()


@operation
def race(request: Request) -> SearchingThenWorking[selection.Race]:
    return (yield from with_progress(selection.race((yield from request.search()).found)))
