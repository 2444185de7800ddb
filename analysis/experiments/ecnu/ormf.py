"""Sentence vectors by orthogonal weighted matrix factorisation.

WTMF (Guo and Diab 2012) minimises Σ W ∘ (PᵀQ − X)² + λ(‖P‖² + ‖Q‖²) by alternating least squares.
X is the tf-idf matrix; W is 1 for the words of a sentence and small for all that it lacks. ORMF
(Guo, Liu and Diab 2014) nudges the word vectors P towards orthogonality after each round.
Here vectors are rows, so the matrices are the transposes of the papers'.
"""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array
from sklearn.utils.extmath import randomized_svd

from analysis.experiments.ecnu.vector_measures import Matrix
from analysis.progress import Progress, silent

DIMENSIONS = 100
LEAST_DIRECTIONS = 10
ROUNDS = 20
MISSING_WEIGHT = 0.01
ORTHOGONAL_STEP = 1e-4
_BLOCK_VALUES = 2_000_000


def fit_word_vectors(
    sentences: csr_array,
    penalty: float,
    seed: int,
    *,
    dimensions: int = DIMENSIONS,
    rounds: int = ROUNDS,
    step: float = ORTHOGONAL_STEP,
    progress: Progress = silent,
) -> Matrix:
    """Factorise a sentences × words matrix. A `step` of 0 gives plain WTMF."""
    by_word = csr_array(sentences.T)
    words = np.random.default_rng(seed).normal(0, 0.1, (sentences.shape[1], dimensions))
    for finished in range(rounds):
        progress(finished / rounds, "Training the ORMF vectors")
        words = best_vectors(by_word, best_vectors(sentences, words, penalty), penalty)
        words = _more_orthogonal(words, step)
    return words


def usable_penalties(sentences: csr_array, wanted: Sequence[float]) -> list[float]:
    """A penalty above a singular value erases that direction: on little text, all of them."""
    if not sentences.nnz:
        return list(wanted)
    count = min(LEAST_DIRECTIONS, *sentences.shape)
    # The margin is for fits on a part of the sentences.
    limit = 0.7 * float(randomized_svd(sentences, count, random_state=0)[1][-1])
    return [penalty for penalty in wanted if penalty < limit] or [max(limit / 2, 0.1)]


def best_vectors(rows: csr_array, fixed: Matrix, penalty: float) -> Matrix:
    """The exact weighted least-squares vector of each row, given its columns' vectors.

    A row with present columns F and values x solves (A + (1 − w)FᵀF)v = Fᵀx, where
    A = w·fixedᵀfixed + λI is the same for all rows. In coordinates that turn A into the identity,
    v = Fᵀ(I + (1 − w)FFᵀ)⁻¹x, a system only as large as the row has words.
    """
    dimensions = fixed.shape[1]
    shared = MISSING_WEIGHT * fixed.T @ fixed + penalty * np.eye(dimensions)
    whitening = np.linalg.inv(np.linalg.cholesky(shared))
    whitened = fixed @ whitening.T
    solved = np.zeros((rows.shape[0], dimensions))
    sizes = np.diff(rows.indptr)
    for size in np.unique(sizes[sizes > 0]):
        alike = np.flatnonzero(sizes == size)
        block = max(1, _BLOCK_VALUES // (int(size) * dimensions))
        for start in range(0, len(alike), block):
            chosen = alike[start : start + block]
            entries = rows.indptr[chosen, None] + np.arange(size)
            solved[chosen] = _solve(whitened[rows.indices[entries]], rows.data[entries][..., None])
    return solved @ whitening


def _solve(present: Matrix, values: Matrix) -> Matrix:
    _, size, dimensions = present.shape
    transposed = present.transpose(0, 2, 1)
    if size <= dimensions:
        system = np.eye(size) + (1 - MISSING_WEIGHT) * (present @ transposed)
        return (transposed @ np.linalg.solve(system, values))[..., 0]
    system = np.eye(dimensions) + (1 - MISSING_WEIGHT) * (transposed @ present)
    return np.linalg.solve(system, transposed @ values)[..., 0]


def _more_orthogonal(words: Matrix, step: float) -> Matrix:
    gram = words.T @ words
    excess = gram - np.trace(gram) / len(gram) * np.eye(len(gram))
    # On a large corpus the published step would overshoot, and the vectors would blow up.
    largest = np.linalg.norm(excess, 2)
    return words - min(step, 0.25 / largest if largest else 0) * words @ excess
