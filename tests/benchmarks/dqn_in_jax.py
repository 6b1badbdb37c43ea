"""DQN as one jitted JAX loop, in float32: the rival in `bench_networks`, and a check of ours.

It has no step cap, uneven ties, a buffer of outcomes' numbers and random bits drawn ahead of the
loop, all in its favour. The world must be deterministic.
"""

import os

import numpy as np

from gridstudio.engine.approximation.layers import unpadded
from tests.benchmarks.bench_learning import WHOLE_LOOPS

ONE_CORE = "--xla_cpu_multi_thread_eigen=false --xla_cpu_prefer_vector_width=512"
os.environ["XLA_FLAGS"] = f"{os.environ.get('XLA_FLAGS', '')} {ONE_CORE} {WHOLE_LOOPS}"

import jax  # noqa: E402
import jax.numpy as jnp  # noqa: E402


def at(array, index):
    return array.at[index].get(mode="promise_in_bounds", wrap_negative_indices=False)


def outputs(layers, x):
    for matrix, biases in layers[:-1]:
        x = jax.nn.relu(x @ matrix + biases)
    return x @ layers[-1][0] + layers[-1][1]


def update(layers, target, moments, count, batch, gamma, rate, double=False):
    """Adam's `count`-th step down the mean of δ². Returns the layers, the moments and the loss."""
    x, actions, rewards, next_x, ends = batch
    following = outputs(target, next_x)
    if double:
        best = outputs(layers, next_x).argmax(axis=1)
        future = jnp.take_along_axis(following, best[:, None], axis=1)[:, 0]
    else:
        future = following.max(axis=1)
    targets = rewards + gamma * jnp.where(ends, 0, future)

    def loss_of(layers):
        q = outputs(layers, x)
        return jnp.mean((targets - (q * jax.nn.one_hot(actions, q.shape[1])).sum(axis=1)) ** 2)

    loss, gradient = jax.value_and_grad(loss_of)(layers)
    first = jax.tree.map(lambda m, g: 0.9 * m + 0.1 * g, moments[0], gradient)
    second = jax.tree.map(lambda v, g: 0.999 * v + 0.001 * g * g, moments[1], gradient)
    by_first, by_second = 1 / (1 - 0.9**count), 1 / (1 - 0.999**count)

    def moved(w, m, v):
        return w - rate * by_first * m / (jnp.sqrt(v * by_second) + 1e-8)

    return jax.tree.map(moved, layers, first, second), (first, second), loss


def follow(run, updates):
    """Advance a run that has made no update, and return the layers that JAX gets from its batches.

    They are in units of the run's scale. The target network must not be copied meanwhile.
    """
    ours, scale = run.learner, run.learner.output_scales[0]
    inputs = np.eye(ours.states, dtype="f4") if ours.shape.is_one_hot else ours.state_inputs
    layers, target = (
        [(jnp.array(m), jnp.array(b)) for m, b in unpadded(ours.shape.sizes, weights)]
        for weights in (ours.weights[0], ours.target_weights)
    )
    moments = (jax.tree.map(jnp.zeros_like, layers),) * 2
    for count in range(1, updates + 1):
        while ours.updates_made < count:
            run.advance(ticks=1)
        s, a, r, s2, ends, *_ = ours.last_batch()
        batch = inputs[s], a, r / scale, inputs[s2], ends
        settings = run.mdp.gamma, ours.learning_rate, ours.double_q
        layers, moments, _ = update(layers, target, moments, count, batch, *settings)
    return layers


def learner(mdp, inputs, layers, parameters, steps):
    """Returns a function that learns for so many steps from these layers, and gives Q."""
    size, period, actions = parameters["buffer"], parameters["target_period"], mdp.actions
    inputs, rewards = jnp.asarray(inputs, "float32"), jnp.asarray(mdp.reward, "float32")
    next_states, ends = jnp.asarray(mdp.next_state), jnp.asarray(mdp.ends)
    starts, rewards = jnp.asarray(mdp.starts), rewards / abs(rewards).max()

    def step(target, carried, bits):
        layers, moments, kept, state, count = carried
        greedy = outputs(layers, at(inputs, state)).argmax().astype("uint32")
        explores = bits[0] < jnp.uint32(parameters["epsilon"] * 2**32)
        pair = state * actions + jnp.where(explores, bits[1] % actions, greedy)
        kept = jax.lax.dynamic_update_index_in_dim(kept, pair, count % size, 0)
        count += 1
        pairs = at(kept, bits[3:] % jnp.minimum(count, size))
        x, next_x = at(inputs, pairs // actions), at(inputs, at(next_states, pairs))
        batch = x, pairs % actions, at(rewards, pairs), next_x, at(ends, pairs)
        settings = mdp.gamma, parameters["learning_rate"], parameters["double_q"]
        layers, moments, _ = update(layers, target, moments, count.astype("f4"), batch, *settings)
        state = jnp.where(at(ends, pair), at(starts, bits[2] % len(starts)), at(next_states, pair))
        return (layers, moments, kept, state, count), None

    def until_copied(carried, key):
        bits = jax.random.bits(key, (period, 3 + parameters["batch"]), "uint32")
        return jax.lax.scan(lambda c, b: step(carried[0], c, b), carried, bits)[0], None

    @jax.jit
    def learn(layers, key):
        zeros = jax.tree.map(jnp.zeros_like, layers)
        carried = layers, (zeros, zeros), jnp.zeros(size, "uint32"), starts[0], jnp.uint32(0)
        carried, _ = jax.lax.scan(until_copied, carried, jax.random.split(key, steps // period))
        return outputs(carried[0], inputs)

    layers = jax.tree.map(lambda each: jnp.asarray(each, "float32"), layers)
    return lambda: np.asarray(learn(layers, jax.random.key(0))) * np.abs(mdp.reward).max()
