"""The time that the best method of QuantEcon and mdpsolver takes to solve an MDP.

Each gets its own form of the model ready-made, and QuantEcon its dense form too where rows are
full. Every method is asked for the same tolerance, and the quickest with the right answer counts.
A method is stopped once it is clearly slower than the best so far, so likely winners come first.
"""

import multiprocessing
import time
from itertools import pairwise

import numpy as np
from scipy import sparse

TOLERANCE = 1e-6
PATIENCE = 20  # seconds, for the first method

QUANTECON = [
    *({"method": "modified_policy_iteration", "k": k} for k in (20, 5, 100, 1)),
    {"method": "value_iteration"},
    {"method": "policy_iteration"},
]
MDPSOLVER = [
    {"algorithm": algorithm, "parIterLim": limit, **update}
    for algorithm, limit in (("mpi", 10), ("mpi", 100), ("vi", 100), ("pi", 100))
    for update in (
        {"update": "standard"},
        {"update": "standard", "parallel": False},
        {"update": "gs"},
        {"update": "sor", "SORrelaxation": 1.1},
    )
]


def by_pair(mdp):
    """Transition chances and expected rewards. Terminals stay put for nothing."""
    assert mdp.terminal[mdp.next_state[mdp.ends & mdp.playing.repeat(outcome_counts(mdp))]].all()
    layout = (mdp.next_state.astype(np.int32), mdp.first.astype(np.int32))
    moves = sparse.csr_matrix((mdp.probability.copy(), *layout), (mdp.allowed.size, mdp.states))
    moves.sum_duplicates()
    pair = np.arange(mdp.allowed.size).repeat(np.diff(mdp.first))
    return moves, np.bincount(pair, mdp.probability * mdp.reward, mdp.allowed.size)


def outcome_counts(mdp):
    return np.diff(mdp.first[:: mdp.actions])


def without_walls(mdp):
    """The states that the rivals get, and their pairs, chances and rewards. Walls are left out."""
    moves, pays = by_pair(mdp)
    states = np.flatnonzero(mdp.standable)
    pairs = np.flatnonzero(mdp.allowed & mdp.standable[:, None])
    state, action = np.divmod(pairs, mdp.actions)
    return np.searchsorted(states, state), action, moves[pairs][:, states], pays[pairs]


def quantecon_methods(mdp):
    from quantecon.markov import DiscreteDP

    state, action, moves, pays = without_walls(mdp)
    models = {"": DiscreteDP(pays, moves, mdp.gamma, state, action)}
    if moves.nnz > 0.1 * np.prod(moves.shape):
        models[" dense"] = DiscreteDP(pays, moves.toarray(), mdp.gamma, state, action)
    for form, model in models.items():
        model.solve(**QUANTECON[0], max_iter=1)  # compiles its kernels
        model.solve(method="value_iteration", max_iter=1)
        for settings in QUANTECON:
            # Its values are within half of epsilon.
            def work(model=model, settings=settings):
                return model.solve(**settings, epsilon=2 * TOLERANCE, max_iter=10**6)

            yield named("QuantEcon" + form, settings), work, lambda result: result.v, 7


def mdpsolver_methods(mdp):
    import mdpsolver

    state, _, moves, pays = without_walls(mdp)

    def cut(flat, first):
        return [flat[begin:end] for begin, end in pairwise(first)]

    by_state = np.searchsorted(state, np.arange(moves.shape[1] + 1)).tolist()
    model = mdpsolver.model()
    model.mdp(
        discount=mdp.gamma,
        rewards=cut(pays.tolist(), by_state),
        tranMatProbs=cut(cut(moves.data.tolist(), moves.indptr.tolist()), by_state),
        tranMatColumns=cut(cut(moves.indices.tolist(), moves.indptr.tolist()), by_state),
    )
    for settings in MDPSOLVER:

        def work(settings=settings):
            model.solve(**settings, tolerance=2 * TOLERANCE, makeFinalCheck=False)

        # Once in each process, since a second solve would begin from the first one's answer.
        yield named("mdpsolver", settings), work, lambda _: np.array(model.getValueVector()), 1


def named(rival, settings):
    return " ".join([rival, *(f"{key}={value}" for key, value in settings.items())])


def time_method(work, read, repeats, clock, pipe):
    times = []
    while len(times) < repeats and sum(times) < 0.05:
        began = clock()
        result = work()
        times.append(clock() - began)
    pipe.send(min(times))
    pipe.send(read(result))


def seconds_of(method, truth, limit, clock):
    """In a fork, since a rival cannot be interrupted. Infinite if slow or wrong."""
    ours, theirs = multiprocessing.Pipe()
    context = multiprocessing.get_context("fork")
    process = context.Process(target=time_method, args=(*method[1:], clock, theirs))
    process.start()
    theirs.close()
    try:
        # A quick method that may be repeated takes its turns first.
        if not ours.poll(limit + (0.08 if method[-1] > 1 else 0.02)):
            return np.inf
        seconds, values = ours.recv(), ours.recv()
        return seconds if np.abs(values - truth).max() <= 2 * TOLERANCE else np.inf
    except EOFError:
        return np.inf
    finally:
        process.kill()
        process.join()


def best_method(mdp, values, clock=time.perf_counter, slack=1.1):
    """The seconds and the name of the quickest method that agrees with `values`."""
    truth, best, winner = values[mdp.standable], PATIENCE, None
    for method in (*quantecon_methods(mdp), *mdpsolver_methods(mdp)):
        seconds = seconds_of(method, truth, slack * best, clock)
        if seconds < best:
            best, winner = seconds, method
    assert winner, "no method of a rival agrees with solve"
    again = [seconds_of(winner, truth, slack * best, clock) for _ in range(2)]
    return min(best, *again), winner[0]
