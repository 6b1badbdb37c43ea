import io
from types import SimpleNamespace

import numpy as np

from gridstudio.core.arrays import from_tensor
from tests.studies.watching.learner import Tensor


def test_a_tensor_of_torch_or_tensorflow_becomes_its_array():
    array = np.eye(2)
    assert from_tensor(Tensor(array)) is array
    assert from_tensor(SimpleNamespace(numpy=lambda: array)) is array


def test_an_open_file_is_not_detached_like_a_tensor():
    file = io.TextIOWrapper(io.BytesIO(b"1,2"), "utf-8")
    assert from_tensor(file).read() == "1,2"
