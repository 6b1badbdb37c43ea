"""`solve` against QuantEcon and mdpsolver, and `evaluate` against scipy's `spsolve`.

Every method of both peers is tried at the same tolerance, on a model that is already built, and
the quickest with the right answer is the one compared. A method is stopped once it is clearly
slower than the best so far, so those that are likely to win come first.
"""

import multiprocessing
import time
from concurrent.futures import ProcessPoolExecutor

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import spsolve

from gridstudio.mdp.exact import evaluate, solve
from gridstudio.mdp.policies import soften, uniform
from gridstudio.world.grid import GridWorld
from tests.benchmarks.measure import Row, best_seconds

SIDE, GAMMA, TOLERANCE = 300, 0.999, 1e-6
PATIENCE = 60  # seconds, for the first method

QUANTECON = [
    {"method": "value_iteration"},
    *({"method": "modified_policy_iteration", "k": k} for k in (5, 1, 20, 100)),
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


def quantecon_work(mdp):
    from quantecon.markov import DiscreteDP

    moves, pays = by_pair(mdp)
    model = DiscreteDP(pays, moves, GAMMA, *np.divmod(np.arange(len(pays)), mdp.actions))
    for settings in QUANTECON:
        model.solve(**settings, max_iter=1)  # compiles its kernels
    # Its values are within half of epsilon.
    return (
        lambda settings: model.solve(**settings, epsilon=2 * TOLERANCE, max_iter=10**6),
        lambda result: result.v,
    )


def mdpsolver_work(mdp):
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
        lambda settings: model.solve(**settings, tolerance=2 * TOLERANCE, makeFinalCheck=False),
        lambda _: np.array(model.getValueVector()),
    )


def time_peer(work, read, settings, pipe):
    began = time.perf_counter()
    result = work(settings)
    pipe.send(time.perf_counter() - began)
    pipe.send(read(result))


def seconds_of(peer, settings, truth, limit):
    """In a fork, since a peer cannot be interrupted. Infinite if slow or wrong."""
    ours, theirs = multiprocessing.Pipe()
    context = multiprocessing.get_context("fork")
    process = context.Process(target=time_peer, args=(*peer, settings, theirs))
    process.start()
    theirs.close()
    try:
        if not ours.poll(limit):
            return np.inf
        seconds, values = ours.recv(), ours.recv()
        return seconds if np.abs(values - truth).max() <= 2 * TOLERANCE else np.inf
    finally:
        process.kill()
        process.join()


def best_method(slip, truth):
    mdp = open_field(slip)
    peers = {"QuantEcon": quantecon_work(mdp), "mdpsolver": mdpsolver_work(mdp)}
    best, winner = PATIENCE, None
    for name, methods in (("QuantEcon", QUANTECON), ("mdpsolver", MDPSOLVER)):
        for settings in methods:
            seconds = seconds_of(peers[name], settings, truth, 1.1 * best)
            if seconds < best:
                best, winner = seconds, (name, settings)
    assert winner, "no method of a peer agrees with solve"
    name, settings = winner
    again = [seconds_of(peers[name], settings, truth, 1.1 * best) for _ in range(2)]
    return min(best, *again), " ".join([name, *(f"{k}={v}" for k, v in settings.items())])


def solving_row(slip, target):
    mdp = open_field(slip)
    exact = solve(mdp)
    assert exact.converged
    # Only a fresh process is safe to fork: other benchmarks leave threads in this one.
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        theirs, method = pool.submit(best_method, slip, exact.values).result()
    (ours,) = best_seconds(lambda: solve(mdp))
    return Row(
        f"solve, {SIDE}x{SIDE}, gamma {GAMMA}, slip {slip}",
        "the best method of QuantEcon and mdpsolver",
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
    yield solving_row(0, target=50)
    yield solving_row(0.2, target=10)
    yield from evaluating_rows()
