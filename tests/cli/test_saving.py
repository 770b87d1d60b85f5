"""`compute --save` drops nothing that the user made."""

import json
from contextlib import suppress
from dataclasses import replace

import pytest

from bvstudio.cli import main
from bvstudio.data.table import Table
from bvstudio.scenes.file import load, save
from bvstudio.scenes.scene import new_scene
from bvstudio.scenes.work import Work
from tests.export.opening import LESSON

TABLE = "x,y\n1,3\n2,5\n3,7\n4,8\n5,12\n"
SPARE = Table.of("spare.csv", {"colour": ["red", "blue"]})


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "t.csv").write_text(TABLE)
    (tmp_path / "my.bvs").write_text(json.dumps(LESSON))
    return tmp_path


@pytest.fixture
def refusal(folder, capsys):
    def call(line):
        before = {path: path.read_bytes() for path in folder.iterdir()}
        assert main(["compute", *line.split()]) == 2
        assert {path: path.read_bytes() for path in folder.iterdir()} == before
        return capsys.readouterr().err

    return call


def compute(line):
    assert main(["compute", *line.split()]) == 0


def explored():
    work = Work.start().exploring(new_scene("descent.slope", None, {"steps": 7}))
    return work.exploring(new_scene("fit.curve", None, {"degree": 4}))


@pytest.mark.parametrize("name", ["my.bvs", "../{folder}/my.bvs"])
def test_saving_a_step_to_its_own_lesson_changes_only_that_step(folder, name):
    before = load(folder / "my.bvs").lesson
    compute(f"my.bvs --step 2 --set seed=2 --save {name.format(folder=folder.name)}")
    card, fit, descent = before.steps
    assert fit.scene.settings.seed != 2 and fit.caption and fit.notes and fit.stops
    fit = replace(fit, scene=fit.scene.with_values({"seed": 2}))
    assert load(folder / "my.bvs").lesson == replace(before, steps=(card, fit, descent))


def test_a_lesson_saved_on_a_step_opens_on_that_step_as_it_now_is(folder):
    save(load(folder / "my.bvs").at((1, 1)), folder / "my.bvs")
    compute("my.bvs --step 2 --set seed=2 --save my.bvs")
    work = load(folder / "my.bvs")
    assert work.place == (1, 1) and work.scene.settings.seed == 2 and not work.on_detour


def test_saving_a_step_keeps_what_was_explored_beside_the_lesson(folder):
    mine = new_scene("fit.curve", None, {"degree": 9})
    save(load(folder / "my.bvs").at((1, 0)).exploring(mine), folder / "my.bvs")
    compute("my.bvs --step 2 --set seed=2 --save my.bvs")
    assert load(folder / "my.bvs").scene == mine


def test_saving_a_scene_to_its_own_file_keeps_the_other_scenes_and_tables(folder):
    save(explored().holding(SPARE), folder / "a.bvs")
    compute("a.bvs --set degree=2 --save a.bvs")
    work = load(folder / "a.bvs")
    assert work.scene.settings.degree == 2 and not work.lesson.steps
    assert work.scenes["descent.slope"].settings.steps == 7 and work.tables == (SPARE,)


@pytest.mark.parametrize("kind", ["lesson", "scenes", "table", "newer"])
def test_other_work_is_replaced_only_on_request(folder, refusal, kind):
    path = folder / "my.bvs"
    if kind == "newer":
        path.write_text('{"format": 999}')
    elif kind != "lesson":
        save(explored() if kind == "scenes" else Work.start().holding(SPARE), path)
    assert "--replace" in refusal("split.information --save my.bvs")
    compute("split.information --save my.bvs --replace")
    assert [step.scene.demo_id for step in load(path).as_lesson().steps] == ["split.information"]


def test_a_script_can_save_one_scene_over_another(folder):
    (folder / "a.bvs").touch()
    for degree in (1, 2):
        compute(f"fit.curve --data t.csv --set degree={degree} --save a.bvs")
        assert load(folder / "a.bvs").scene.settings.degree == degree


@pytest.mark.parametrize("name", ["t.csv", "new.json", "new"])
def test_only_a_bvs_file_is_saved(refusal, name):
    assert "takes a .bvs file" in refusal(f"fit.curve --data t.csv --save {name} --replace")


def test_a_link_does_not_lead_a_save_to_the_table(folder, refusal):
    with suppress(OSError):
        (folder / "link.bvs").symlink_to("t.csv")
    if not (folder / "link.bvs").exists():
        pytest.skip("this account may not make links")
    assert "is an input" in refusal("fit.curve --data t.csv --save link.bvs --replace")
