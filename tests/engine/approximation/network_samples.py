"""Networks with known weights, and a plain float64 network to hold ours against."""

import numpy as np

from gridstudio.engine.approximation.layers import unpadded
from gridstudio.runs.run import Run
from gridstudio.world.grid import GridWorld


def layers_of(learner, weights):
    return list(unpadded(learner.shape.sizes, weights))


def flat_layers(learner, weights=None):
    """Each layer's matrix and then its biases, without the padding."""
    layers = layers_of(learner, learner.weights[0] if weights is None else weights)
    return np.concatenate([part.ravel() for pair in layers for part in pair])


def stirred(run):
    """Give DQN's two networks different weights, none of them 0, by a formula."""
    learner = run.learner
    for phase, weights in enumerate((learner.weights[0], learner.target_weights)):
        for number, (matrix, biases) in enumerate(layers_of(learner, weights)):
            angles = np.arange(matrix.size).reshape(matrix.shape) ** 2 + number + phase + 0.5
            matrix[:] = np.sin(angles) / np.sqrt(1 if not number else len(matrix))
            biases[:] = 0.3 * np.cos(np.arange(len(biases)) + phase)
    return run


def small_dqn(**settings):
    """Its first update comes after 40 random steps, of which some ended an episode."""
    world = GridWorld.from_rows("S..", ".#G", gamma=0.9)
    usual = {"hidden": "4x3", "batch": 16, "first_update": 40, "epsilon": 1}
    usual |= {"inputs": "coordinates", "learning_rate": 0.05}
    return stirred(Run(world, "dqn", usual | settings, seed=2))


def plain_outputs(layers, x):
    x = np.asarray(x, float)
    for matrix, biases in layers[:-1]:
        x = np.maximum(x @ matrix + biases, 0)
    return x @ layers[-1][0] + layers[-1][1]


def inputs_of(learner):
    return np.eye(learner.states) if learner.shape.is_one_hot else learner.state_inputs
