"""`solve` against QuantEcon and mdpsolver, and `evaluate` against scipy's `spsolve`.

Every method of each peer is tried at the same tolerance, on a model that is already built, and
the quickest one with the right answer is the one compared.
"""

import multiprocessing
import time

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import spsolve

from gridstudio.mdp.exact import evaluate, solve
from gridstudio.mdp.policies import soften, uniform
from gridstudio.world.grid import GridWorld
from tests.benchmarks.measure import Row, best_seconds

SIDE, GAMMA, TOLERANCE = 300, 0.999, 1e-6
# A method is stopped once it has taken this long, or half as long again as the best so far.
PATIENCE = 30

QUANTECON = [
    {"method": "value_iteration"},
    *({"method": "modified_policy_iteration", "k": k} for k in (1, 5, 20, 100)),
    {"method": "policy_iteration"},
]
MDPSOLVER = [
    {"algorithm": algorithm, "parIterLim": limit, **update}
    for algorithm, limit in (("vi", 100), ("mpi", 2), ("mpi", 10), ("mpi", 100), ("pi", 100))
    for update in (
        {"update": "standard"},
        {"update": "standard", "parallel": False},
        {"update": "gs"},
        {"update": "sor", "SORrelaxation": 1.1},
    )
]


def open_field(slip):
    middle = ["." * SIDE] * (SIDE - 2)
    rows = ["S".ljust(SIDE, "."), *middle, "G".rjust(SIDE, ".")]
    return GridWorld.from_rows(*rows, gamma=GAMMA, slip=slip).to_mdp()


def by_pair(mdp):
    """Transition chances and expected rewards. Terminals stay put for nothing."""
    layout = (mdp.next_state.astype(np.int32), mdp.first.astype(np.int32))
    moves = sparse.csr_matrix((mdp.probability.copy(), *layout))
    moves.sum_duplicates()
    return moves, np.add.reduceat(mdp.probability * mdp.reward, mdp.first[:-1])


def quantecon_work(mdp, settings):
    from quantecon.markov import DiscreteDP

    moves, pays = by_pair(mdp)
    model = DiscreteDP(pays, moves, GAMMA, *np.divmod(np.arange(len(pays)), mdp.actions))
    model.solve(**settings, max_iter=2)  # compiles its kernels
    # Its values are within half of epsilon.
    return lambda: model.solve(**settings, epsilon=2 * TOLERANCE, max_iter=10**6), lambda r: r.v


def mdpsolver_work(mdp, settings):
    import mdpsolver

    moves, pays = by_pair(mdp)

    def nested(flat):
        flat, first = flat.tolist(), moves.indptr.tolist()
        pairs = [flat[first[pair] : first[pair + 1]] for pair in range(len(pays))]
        return [pairs[at : at + mdp.actions] for at in range(0, len(pairs), mdp.actions)]

    model = mdpsolver.model()
    model.mdp(
        discount=GAMMA,
        rewards=pays.reshape(-1, mdp.actions).tolist(),
        tranMatProbs=nested(moves.data),
        tranMatColumns=nested(moves.indices),
    )
    return (
        lambda: model.solve(**settings, tolerance=2 * TOLERANCE, makeFinalCheck=False),
        lambda _: np.array(model.getValueVector()),
    )


def time_peer(prepare, slip, settings, pipe):
    work, read = prepare(open_field(slip), settings)
    pipe.send("ready")
    began = time.perf_counter()
    result = work()
    pipe.send(time.perf_counter() - began)
    pipe.send(read(result))


def seconds_of(prepare, slip, settings, truth, limit):
    """In a process of its own, since a peer cannot be interrupted. Infinite if slow or wrong."""
    ours, theirs = multiprocessing.Pipe()
    context = multiprocessing.get_context("spawn")
    process = context.Process(target=time_peer, args=(prepare, slip, settings, theirs))
    process.start()
    theirs.close()
    try:
        ours.recv()
        if not ours.poll(limit):
            return np.inf
        seconds, values = ours.recv(), ours.recv()
        return seconds if np.abs(values - truth).max() <= 2 * TOLERANCE else np.inf
    finally:
        process.kill()
        process.join()


def best_method(prepare, slip, methods, truth):
    best, winner = np.inf, None
    for settings in methods:
        seconds = seconds_of(prepare, slip, settings, truth, min(PATIENCE, 1.5 * best))
        if seconds < best:
            best, winner = seconds, settings
    assert winner, "no method of the peer agrees with solve"
    again = [seconds_of(prepare, slip, winner, truth, 1.5 * best) for _ in range(2)]
    return min(best, *again), " ".join(f"{name}={value}" for name, value in winner.items())


def solving_rows(slip, target):
    mdp = open_field(slip)
    exact = solve(mdp)
    assert exact.converged
    peers = (("QuantEcon", quantecon_work, QUANTECON), ("mdpsolver", mdpsolver_work, MDPSOLVER))
    for name, prepare, methods in peers:
        theirs, method = best_method(prepare, slip, methods, exact.values)
        (ours,) = best_seconds(lambda: solve(mdp))
        yield Row(
            f"solve, {SIDE}x{SIDE}, gamma {GAMMA}, slip {slip}",
            f"the best method of {name}",
            theirs / ours,
            at_least=target,
            detail=f"{ours * 1e3:.1f} ms against {theirs * 1e3:.0f} ms ({method})",
        )


def evaluating_row(name, mdp, chances):
    moves, pays = by_pair(mdp)
    pairs = np.arange(len(pays))
    weights = sparse.csr_matrix((chances.ravel(), (pairs // mdp.actions, pairs)))
    matrix = (sparse.identity(mdp.states) - GAMMA * (weights @ moves)).tocsc()
    matrix.eliminate_zeros()
    target = weights @ pays
    assert np.abs(evaluate(mdp, chances).values - spsolve(matrix, target)).max() <= TOLERANCE
    ours, *theirs = best_seconds(
        lambda: evaluate(mdp, chances),
        lambda: spsolve(matrix, target, "COLAMD"),
        lambda: spsolve(matrix, target, "MMD_AT_PLUS_A"),
        repeats=3,
    )
    return Row(
        f"evaluate, {SIDE}x{SIDE}, {name}",
        "scipy's spsolve, on a matrix already built",
        min(theirs) / ours,
        at_least=1,
        detail=f"{ours * 1e3:.1f} ms against {min(theirs) * 1e3:.1f} ms",
    )


def evaluating_rows():
    mdp = open_field(0)
    greedy = np.eye(mdp.actions)[solve(mdp).route]
    yield evaluating_row("uniform policy", mdp, uniform(mdp))
    yield evaluating_row("epsilon-greedy policy", mdp, soften(mdp, greedy, 0.1))
    yield evaluating_row("deterministic policy", mdp, greedy)


def rows():
    yield from solving_rows(0, target=50)
    yield from solving_rows(0.2, target=10)
    yield from evaluating_rows()
