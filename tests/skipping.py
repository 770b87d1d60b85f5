"""Without Qt's system libraries, the tests that draw skip and say what to install."""

import sys

import pytest

from bvstudio.cli.display import check_drawing
from bvstudio.notices import UserError


class WithoutQt:
    """Stands in for pytest-qt, and skips whatever imports Qt."""

    def __init__(self, reason):
        self.reason = reason

    def find_spec(self, name, path=None, target=None):
        if name in ("PySide6", "pyqtgraph"):
            pytest.skip(self.reason, allow_module_level=True)

    @pytest.fixture
    def qapp(self):
        pytest.skip(self.reason)

    @pytest.fixture
    def qtbot(self):
        pytest.skip(self.reason)


def pytest_addoption(parser, pluginmanager):
    parser.addoption("--no-skips", action="store_true", help="fail the run if any test skips")
    try:
        check_drawing()
    except UserError as error:
        stand_in = WithoutQt(" ".join(str(error).split()))
        pluginmanager.unregister(name="pytest-qt")
        pluginmanager.register(stand_in)
        sys.meta_path.insert(0, stand_in)


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if session.config.getoption("no_skips") and reporter and reporter.stats.get("skipped"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
