import pytest

from tests.app.fuzz import monkey_in


@pytest.mark.parametrize("seed", [1, 2])
def test_a_monkey_breaks_nothing(qtbot, tmp_path, seed):
    with monkey_in(tmp_path, seed) as monkey:
        for _ in range(300):
            monkey.act()
    assert monkey.faults == [] and monkey.demos
