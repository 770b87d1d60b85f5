import json
from dataclasses import replace

import pytest

from bvstudio.api import open_data
from bvstudio.notices import UserError
from bvstudio.scenes.file import decode, encode
from bvstudio.scenes.outcome import run
from bvstudio.scenes.scene import new_scene
from bvstudio.scenes.work import Work

CELLS = {
    "No": [1, 2, 3, 4],
    "hours": [2.5, 1.5, 4.5, 3.5],
    "y": [0, 0, 1, 1],
    "year": [7, 7, 7, 7],
}


def opened(version, demo, settings=None, **table):
    columns = [{"name": name, "kind": "number", "values": cells} for name, cells in CELLS.items()]
    record = {
        "format": version,
        "steps": [{"demo": demo, "data": 0, "settings": settings or {}}],
        "tables": [{"name": "t", "columns": columns, **table}],
    }
    return decode(json.dumps(record).encode(), "a.bvs")


@pytest.mark.parametrize(
    ("demo", "given", "expected"),
    [
        ("fit.curve", {}, {"x": "No", "y": "hours"}),
        ("bias.target", {"y": "no"}, {"x": "hours", "y": "No"}),
        ("split.tree", {}, {"label": "year", "features": ("hours", "y")}),
        ("split.node", {"label": "y", "features": []}, {"features": ("hours", "year")}),
    ],
)
def test_format_1_opens_on_the_columns_that_it_had(demo, given, expected):
    work = opened(1, demo, given)
    assert expected.items() <= work.scene.values.items()
    assert json.loads(encode(work))["format"] == 2
    assert decode(encode(work), "a.bvs").scene == work.scene


def test_roles_are_saved_with_the_table():
    roles = {"No": "input", "hours": "target", "y": "input", "year": "ignored"}
    table = replace(open_data(CELLS), roles=roles)
    again = decode(encode(Work.start(new_scene("fit.curve", table))), "a.bvs")
    assert again.scene.data.roles == roles


@pytest.mark.parametrize("roles", [{"z": "input"}, {"y": "target", "No": "target"}, {"y": "boss"}])
def test_broken_roles_are_refused(roles):
    with pytest.raises(UserError, match="damaged"):
        opened(2, "fit.curve", roles=roles)


@pytest.mark.parametrize(("version", "rows"), [(1, 3), (2, 4)])
def test_format_1_trees_still_leave_out_rows_with_gaps(version, rows):
    columns = [{"name": name, "kind": "number", "values": cells} for name, cells in CELLS.items()]
    columns[1]["values"] = [2.5, None, 4.5, 3.5]
    given = {"label": "y", "features": ["hours"]}
    node, tree = (
        run(opened(version, demo, given, columns=columns).scene).result.numbers()
        for demo in ("split.node", "split.tree")
    )
    assert node["rows"] == sum(tree["nodes"][0]["counts"]) == rows
