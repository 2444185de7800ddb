"""The lower Cholesky factor of a part of a kernel matrix, kept up to date as rows come and go."""

import numpy as np

from analysis.data.ratings import Codes
from analysis.experiments.svm.margins import Matrix, compiled

# At the smallest gammas a kernel matrix is singular in floating point.
RIDGE = 1e-12


@compiled
def forward(factor: Matrix, size: int, values: Matrix) -> None:
    """Replace `values` by L⁻¹ values."""
    for row in range(size):
        total = 0.0
        for column in range(row):
            total += factor[row, column] * values[column]
        values[row] = (values[row] - total) / factor[row, row]


@compiled
def backward(factor: Matrix, size: int, values: Matrix) -> None:
    """Replace `values` by L⁻ᵀ values."""
    for row in range(size - 1, -1, -1):
        value = values[row] = values[row] / factor[row, row]
        for column in range(row):
            values[column] -= factor[row, column] * value


@compiled
def append(factor: Matrix, members: Codes, size: int, kernel: Matrix, member: int) -> None:
    members[size] = member
    last = factor[size]
    for column in range(size):
        last[column] = kernel[member, members[column]]
    forward(factor, size, last)
    rest = kernel[member, member] + RIDGE
    for column in range(size):
        rest -= last[column] ** 2
    last[size] = np.sqrt(max(rest, RIDGE))


@compiled
def remove(factor: Matrix, members: Codes, size: int, place: int) -> None:
    """Close the gap, and rotate away the entries that this leaves above the diagonal."""
    for row in range(place, size - 1):
        members[row] = members[row + 1]
        for column in range(row + 2):
            factor[row, column] = factor[row + 1, column]
    for column in range(place, size - 1):
        length = np.sqrt(factor[column, column] ** 2 + factor[column, column + 1] ** 2)
        cosine, sine = factor[column, column] / length, factor[column, column + 1] / length
        for row in range(column, size - 1):
            left, right = factor[row, column], factor[row, column + 1]
            factor[row, column] = cosine * left + sine * right
            factor[row, column + 1] = cosine * right - sine * left
