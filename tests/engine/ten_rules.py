"""Ten published methods that are not built in, each as a user would write it."""

import math

import numpy as np

import gridstudio


@gridstudio.rule(converges_to="optimum")
def maxmin(
    q, s, a, r, s2, done, alpha, gamma, rng, q1=gridstudio.estimates(), q2=gridstudio.estimates()
):
    """Lan, Pan, Fyshe and White (2020): act and bootstrap on the smaller of two estimates."""
    target = r if done else r + gamma * max(q[s2])
    chosen = q1 if rng.random() < 0.5 else q2
    chosen[s, a] += alpha * (target - chosen[s, a])
    q[s, a] = min(q1[s, a], q2[s, a])


@gridstudio.rule(converges_to="optimum")
def speedy(q, s, a, r, s2, done, gamma, visits, before=gridstudio.estimates()):
    """Azar, Munos, Ghavamzadeh and Kappen (2011)."""
    rate = 1 / visits[s, a]
    old = r if done else r + gamma * max(before[s2])
    new = r if done else r + gamma * max(q[s2])
    before[s, a] = q[s, a]
    q[s, a] += rate * (old - q[s, a]) + (1 - rate) * (new - old)


@gridstudio.rule
def count_bonus(q, s, a, r, s2, done, alpha, gamma, visits, beta=1):
    """Strehl and Littman (2008): what has been tried little pays a little more."""
    bonus = beta / math.sqrt(visits[s, a])
    future = 0.0 if done else max(q[s2])
    q[s, a] += alpha * (r + bonus + gamma * future - q[s, a])


def potential(state, cols, goal):
    return -abs(state // cols - goal // cols) - abs(state % cols - goal % cols)


@gridstudio.rule
def shaped(q, s, a, r, s2, done, alpha, gamma, cols=12, goal=47):
    """Ng, Harada and Russell (1999): a reward for coming nearer, which changes no best action."""
    shaping = gamma * potential(s2, cols, goal) - potential(s, cols, goal)
    future = 0.0 if done else max(q[s2])
    q[s, a] += alpha * (r + shaping + gamma * future - q[s, a])


@gridstudio.rule
def r_learning(q, s, a, r, s2, alpha, beta=0.01, rho=gridstudio.table(1)):
    """Schwartz (1993): values relative to the average reward."""
    was_greedy = q[s, a] == max(q[s])
    delta = r - rho[0] + max(q[s2]) - q[s, a]
    if was_greedy:
        rho[0] += beta * delta
    q[s, a] += alpha * delta


@gridstudio.rule
def soft(q, s, a, r, s2, done, alpha, gamma, tau=gridstudio.parameter(0.1, 0.001, 100)):
    """Fox, Pakman and Tishby (2016): a soft maximum."""
    best = max(q[s2])
    value = best + tau * np.log(np.mean(np.exp((q[s2] - best) / tau)))
    q[s, a] += alpha * (r + (0.0 if done else gamma * value) - q[s, a])


@gridstudio.rule
def qv(q, s, a, r, s2, done, alpha, gamma, v=gridstudio.table("states")):
    """Wiering (2005): Q learns from V."""
    target = r if done else r + gamma * v[s2]
    v[s] += alpha * (target - v[s])
    q[s, a] += alpha * (target - q[s, a])


@gridstudio.rule
def q_sigma(q, s, a, r, s2, a2, pi, done, alpha, gamma, sigma=0.5):
    """De Asis and others (2018): between Sarsa and Expected Sarsa."""
    future = sigma * q[s2, a2] + (1 - sigma) * gridstudio.expectation(pi, q[s2])
    q[s, a] += alpha * ((r if done else r + gamma * future) - q[s, a])


@gridstudio.rule(converges_to="policy")
def true_online(
    v, s, r, s2, done, alpha, gamma, lam=0.8, z=gridstudio.table(), was=gridstudio.table(1)
):
    """van Seijen and Sutton (2014), with a table."""
    now, later = v[s], 0.0 if done else v[s2]
    delta = r + gamma * later - now
    z[s] += 1 - alpha * z[s]
    for x in range(len(v)):
        v[x] += alpha * (delta + now - was[0]) * z[x]
        z[x] *= 0.0 if done else gamma * lam
    v[s] -= alpha * (now - was[0])
    was[0] = later


def sample(q, s, visits, rng, spread=10.0):
    draws = [
        q[s, b] + spread * rng.normal() / math.sqrt(1 + visits[s, b]) for b in range(len(q[s]))
    ]
    return np.argmax(np.array(draws))


@gridstudio.rule(converges_to="optimum", choose=sample)
def thompson(q, s, a, r, s2, done, alpha, gamma):
    """After Dearden, Friedman and Russell (1998): act on a draw from each entry's doubt."""
    q[s, a] += alpha * ((r if done else r + gamma * max(q[s2])) - q[s, a])


TEN = maxmin, speedy, count_bonus, shaped, r_learning, soft, qv, q_sigma, true_online, thompson
