import json
import os
from pathlib import Path

import pytest
from hypothesis import settings

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from bvstudio.text import set_language

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def english():
    set_language("en")
    yield
    set_language("en")


@pytest.fixture(scope="session")
def reference_dir():
    folder = os.environ.get("BVSTUDIO_REFERENCE_DATA")
    if not folder:
        pytest.skip("BVSTUDIO_REFERENCE_DATA does not name the folder of reference tables")
    return Path(folder)


@pytest.fixture(scope="session")
def reference(reference_dir):
    return json.loads((reference_dir / "reference.json").read_text(encoding="utf-8"))
