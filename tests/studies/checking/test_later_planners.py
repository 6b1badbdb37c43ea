"""Planners that were written after the catalogue of mistakes, without looking at it."""

import numpy as np
import pytest

from gridstudio import check
from tests.studies.checking.students import env


def mean_for_max(model, g):
    P = model.unwrapped.P
    V = np.zeros(len(P))
    for _ in range(300):
        for s in P:
            V[s] = np.mean(
                [sum(p * (r + g * V[n] * (not d)) for p, n, r, d in P[s][a]) for a in P[s]]
            )
    return V


def first_outcome_only(model, g):
    P = model.unwrapped.P
    V = np.zeros(len(P))
    for _ in range(100):
        for s in P:
            best = []
            for a in P[s]:
                _, n, r, d = P[s][a][0]
                best.append(r + g * V[n] * (1 - d))
            V[s] = max(best)
    return V


def aliased_old(model, g):  # old_V = V is no copy, so delta is 0 after one sweep
    P = model.unwrapped.P
    V = np.zeros(len(P))
    while True:
        old = V
        for s in P:
            V[s] = max(sum(p * (r + g * old[n] * (not d)) for p, n, r, d in P[s][a]) for a in P[s])
        if np.abs(V - old).max() < 1e-8:
            return V


def right_linear(model, g):
    P = model.unwrapped.P
    S, A = len(P), len(P[0])
    T = np.zeros((S, A, S))
    R = np.zeros((S, A))
    for s in P:
        for a in P[s]:
            for p, n, r, d in P[s][a]:
                R[s, a] += p * r
                T[s, a, n] += p * (not d)
    pi = np.zeros(S, int)
    for _ in range(100):
        V = np.linalg.solve(np.eye(S) - g * T[range(S), pi], R[range(S), pi])
        pi = (R + g * T @ V).round(10).argmax(1)
    return V.round(3)


@pytest.mark.parametrize(
    ("planner", "name", "kinds"),
    [
        (mean_for_max, "cliff", ["uniform-policy"]),
        (first_outcome_only, "big lake", ["no-slip"]),
        (aliased_old, "taxi", ["stopped-early"]),
        (right_linear, "taxi", []),
    ],
)
def test_a_bug_is_named_and_a_right_planner_is_cleared(planner, name, kinds):
    result = check(env(name), planner(env(name), 0.9), gamma=0.9)
    assert [mistake.kind for mistake in result.mistakes] == kinds
    assert result.right == (not kinds)
