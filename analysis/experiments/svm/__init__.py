"""The dual problem of a two-class SVM, solved for many training sets that share one kernel matrix.

A distinct feature row r with p positive and n negative examples has one coefficient β(r), the sum
of its examples' signed multipliers. With the cost C it lies between three knots, -Cn, C(p - n) and
Cp. The decision value is f = Kβ + b, and β is optimal when it sums to zero and

    f ≥ 1 at the first knot,   f = 1 between the first two,   -1 ≤ f ≤ 1 at the middle one,
    f = -1 between the last two,   f ≤ -1 at the last.

This is the problem that LIBSVM solves on the examples one by one. A row that is held out has
p = n = 0, so it gets its decision value without taking part.
"""
