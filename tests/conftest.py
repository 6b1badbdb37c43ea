import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
if os.name == "nt":
    # There the offscreen platform has only the fonts of this folder.
    os.environ.setdefault("QT_QPA_FONTDIR", str(Path(os.environ["WINDIR"], "Fonts")))
# Kernels check their indices here, and stay compiled from one run of the suite to the next.
# With GRIDSTUDIO_UNCHECKED=1 they are the very kernels that users get.
if not os.environ.get("GRIDSTUDIO_UNCHECKED"):
    os.environ.setdefault("NUMBA_BOUNDSCHECK", "1")
# Learners run their kernels from the first tick, except in the tests of starting without them.
os.environ.setdefault("GRIDSTUDIO_COMPILE_FIRST", "1")
os.environ.setdefault("GRIDSTUDIO_CACHE", str(Path(__file__).parents[1] / "build" / "test-cache"))

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=50,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _own_data_folder(tmp_path_factory):
    os.environ["GRIDSTUDIO_DATA"] = str(tmp_path_factory.mktemp("data"))


@pytest.fixture(scope="session", autouse=True)
def _compile_a_share_of_the_kernels(request):
    """Parallel workers share the cache on disk, so each need compile only its part."""
    worker = getattr(request.config, "workerinput", None)
    shared = worker and worker["workercount"] > 1
    if shared and any(item.path.parent.name == "algorithms" for item in request.session.items):
        from tests.algorithms.samples import run_of_each_kernel

        index = int(worker["workerid"].removeprefix("gw"))
        for run in run_of_each_kernel()[index :: worker["workercount"]]:
            run.driver.compile()
