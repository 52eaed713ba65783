"""Newton's step by block elimination, in time that grows with a category's levels and not with their cube.

No row has two levels, so the information is an arrowhead matrix: a small block for each level down its
diagonal, and a border for the other columns.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from weakref import WeakKeyDictionary

import numpy as np

from tallyhill.arrays import Matrix, Vector
from tallyhill.glm.design.coded import Coded
from tallyhill.glm.optimisation.solver import (
    FLAT,
    Problem,
    Step,
    newton,
    usable_curvatures,
    within_trust_region,
)

_FEW_COEFFICIENTS = 200
"""Up to here the whole information's eigenvectors take a few milliseconds."""
_MOVES: WeakKeyDictionary[Step, Vector] = WeakKeyDictionary()
"""A climb ends on a move too small to count, which the fit then asks for again."""


@dataclass(frozen=True, eq=False)
class _Arrowhead:
    """[A B; Bᵀ C], on whitened columns. A and B have an axis for the levels, and then one for the coded parts."""

    diagonal: Matrix
    border: Matrix
    corner: Matrix

    @property
    def is_finite(self) -> bool:
        return all(np.isfinite(block).all() for block in (self.diagonal, self.border, self.corner))

    def solve_uphill(self, s: Matrix, t: Vector) -> tuple[Matrix, Vector, bool]:
        """[u; v] for the score [s; t]: (C − BᵀA⁻¹B) v = t − BᵀA⁻¹s, and then A u = s − B v.

        The eigenvalues of A, and of that Schur complement, are made positive. The last value says
        whether they were so already, which is when the log-likelihood is concave.
        """
        eigenvalues, turns = np.linalg.eigh(self.diagonal)
        sizes, back = np.abs(eigenvalues).ravel(), turns.transpose(0, 2, 1)
        largest = max(sizes.max(), np.abs(self.corner).max(initial=0))
        border, s = (back @ self.border).reshape(len(sizes), len(t)), (back @ s[:, :, None]).ravel()
        usable = usable_curvatures(sizes, s, largest)
        # A level that takes no step of its own still follows the other columns, or it would hold them back.
        following = border.T / np.where(np.isinf(usable), np.maximum(sizes, FLAT**2 * largest), usable)
        values, vectors = np.linalg.eigh(self.corner - following @ border)
        slopes = (t - following @ s) @ vectors
        v = vectors @ (slopes / usable_curvatures(np.abs(values), slopes, largest))
        u = (s / usable - v @ following).reshape(eigenvalues.shape)
        is_concave = min(eigenvalues.min(), values.min(initial=0)) >= -FLAT * largest
        return (turns @ u[:, :, None])[:, :, 0], v, is_concave


def quick_newton(step: Step) -> Vector:
    """`newton`'s move. With many coefficients, where the hill is not concave, it is another that goes uphill."""
    if step not in _MOVES:
        _MOVES[step] = _move(step)
    return _MOVES[step]


def _move(step: Step) -> Vector:
    if not has_arrowhead(step.problem):
        return newton(step)
    (move,), is_concave = solve_by_elimination(step, [step.score])
    if not is_concave and len(move) <= _FEW_COEFFICIENTS:
        return newton(step)
    return within_trust_region(move, step, widening=0.5)


def has_arrowhead(problem: Problem) -> bool:
    """Whether some parts have a coded category, and all of them the same."""
    coded = [x for x in problem.designs if isinstance(x, Coded)]
    return bool(coded) and all(map(coded[0].has_levels_of, coded))


def solve_by_elimination(step: Step, gradients: Sequence[Vector]) -> tuple[list[Vector], bool]:
    """information⁻¹ g for each gradient g, and whether the log-likelihood is concave here."""
    designs = step.problem.designs
    coded = {part: x for part, x in enumerate(designs) if isinstance(x, Coded)}
    levels = next(iter(coded.values()))
    rest = replace(step.problem, designs=tuple(x.within if isinstance(x, Coded) else x for x in designs))
    information = _information(replace(step, problem=rest), levels, list(coded))
    if not information.is_finite:
        return [np.zeros_like(gradient) for gradient in gradients], False

    roots, solutions = np.sqrt(levels.shares), []
    for gradient in gradients:
        scores = [gradient[block] for block in step.problem.blocks]
        level_scores = np.empty((len(roots), len(coded)))
        for k, (part, x) in enumerate(coded.items()):
            level_scores[:, k], scores[part] = np.split(scores[part] @ x.from_basis, [len(roots)])
        level_moves, move, is_concave = information.solve_uphill(
            level_scores / roots[:, None], np.concatenate(scores)
        )
        moves = [move[block] for block in rest.blocks]
        for k, (part, x) in enumerate(coded.items()):
            moves[part] = x.from_basis @ np.concatenate([level_moves[:, k] / roots, moves[part]])
        solutions.append(np.concatenate(moves))
    return solutions, is_concave


def _information(rest: Step, levels: Coded, parts: list[int]) -> _Arrowhead:
    """`rest` has every column but the levels, which these parts have."""

    def weights(a: int, b: int) -> Vector:
        return rest.rows.curvature[max(a, b)][min(a, b)]

    columns = list(enumerate(rest.problem.dense))
    diagonal = np.array([[levels.sums(weights(a, b)) for b in parts] for a in parts])
    border = [np.hstack([levels.column_sums(weights(a, b), x) for b, x in columns]) for a in parts]
    shares = levels.shares[:, None, None]
    return _Arrowhead(
        diagonal.transpose(2, 0, 1) / shares, np.stack(border, axis=1) / np.sqrt(shares), rest.information
    )
