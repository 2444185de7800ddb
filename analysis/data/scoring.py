"""How close an answer is to a known one."""

from analysis.data.scheme import Answer


def score(answer: Answer, expected: Answer) -> float:
    """The Jaccard overlap of the two sets of labels: 1 or 0 for one single-choice question.

    >>> score({"q": ["a", "b"]}, {"q": ["a"]}), score({"q": []}, {"q": []})
    (0.5, 1.0)
    """
    given, known = (
        {(question, label) for question, labels in side.items() for label in labels}
        for side in (answer, expected)
    )
    return len(given & known) / len(given | known) if given | known else 1.0
