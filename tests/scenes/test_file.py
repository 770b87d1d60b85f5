import errno
import json
import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bvstudio.api import open_data
from bvstudio.demos import DEMOS
from bvstudio.notices import UserError
from bvstudio.scenes import editing
from bvstudio.scenes.file import MAX_MEGABYTES, decode, encode, load, save
from bvstudio.scenes.outcome import report, run
from bvstudio.scenes.scene import new_scene
from bvstudio.scenes.work import Work

SAMPLE = Path(__file__).parent / "samples" / "format-1.bvs"


def test_format_1_opens_whole():
    work = load(SAMPLE)
    card, fit, descent, split, *others = work.lesson.steps
    assert work.lesson.title == {"en": "A sample", "zh_CN": "样例"}
    assert (card.scene, card.card_at(1)) == (None, "Lines\n- $y = b + wx$\n- Two numbers to choose")
    assert (fit.notes["en"], fit.controls) == ("Ask first.", ("degree",))
    assert [scene.view.show_fit for scene in fit.scenes] == [False, True]
    assert report(fit.scene)["result"]["coefficients"] == pytest.approx([1, 2])
    assert report(descent.scene)["result"]["w"] == pytest.approx([0, 0.68, 1.1336])
    assert report(split.scene)["result"]["features"]["天气"]["gain"] == 1
    assert [table.name for table in work.tables] == ["line", "天气"]
    written = [step["demo"] for step in json.loads(SAMPLE.read_bytes())["steps"][4:]]
    assert [step.scene.demo_id for step in others] == written and len(written) == 14
    assert work.scenes["bias.target"].settings.degree == 7


def test_format_2_opens_whole():
    sample = SAMPLE.with_name("format-2.bvs")
    work = load(sample)
    card, fit, compared, *asking = work.lesson.steps[:6]
    assert card.picture.content.startswith(b"\x89PNG") and card.section.goal == {
        "en": "Fit a line."
    }
    assert report(fit.scene)["result"]["coefficients"] == pytest.approx([1, 2])
    assert (fit.scene.view.axis_labels, work.place) == ((("x", "hours"),), (1, 1))
    assert compared.scene.view.compared == ("degree", "0", "1", "3")
    assert all(step.question for step in asking) and asking[0].section.side_topic
    assert work.tables[0].roles["id"] == "ignored"
    assert work.tables[0].column("kids").written.levels == ("1", "2", "3+")
    assert work.scenes["bias.target"].settings.knots == 5

    def kept(old, new):
        if isinstance(old, dict):
            return all(key in new and kept(old[key], new[key]) for key in old.keys() - {"format"})
        if isinstance(old, list):
            return len(old) == len(new) and all(map(kept, old, new))
        return old == new

    assert kept(json.loads(sample.read_bytes()), json.loads(encode(work)))


def test_format_1_keeps_every_value_that_it_names():
    records = json.loads(SAMPLE.read_bytes())["steps"][1:]
    again = json.loads(encode(load(SAMPLE)))["steps"][1:]
    for old, new in zip(records, again, strict=True):
        assert old["settings"].items() <= new["settings"].items()
        if old["demo"] == "validation.folds":
            # This was its first page, and so had no name.
            old["view"]["page"] = "folds"
        assert old["view"].items() <= new["view"].items()


@pytest.mark.parametrize("demo", DEMOS)
def test_a_saved_scene_comes_back_with_every_setting_written_out(demo):
    scene = new_scene(demo)
    content = encode(Work.start(scene))
    assert json.loads(content)["steps"][0]["settings"].keys() == vars(scene.settings).keys()
    assert decode(content, "a.bvs").scene == scene


def test_a_table_is_stored_once_and_exactly():
    table = open_data(
        {"x": [0.1 + 0.2, 1e-300, None, 4], "y": [1, 2, 3, 4], "c": [*"ab", None, "a"]}
    )
    work = editing.add_step(editing.add_step(Work.start(new_scene("fit.curve", table))))
    assert len(json.loads(encode(work))["tables"]) == 1
    assert decode(encode(work), "a.bvs").lesson == work.lesson


def test_a_lesson_opens_on_the_screen_that_was_saved():
    work = editing.add_card(editing.add_step(Work.start()))
    work = editing.add_step(work.switched("descent.surface"))
    work = editing.add_stop(work.exploring(work.scene.edited({"steps": 5})))
    first = work.at((0, 0))
    changed = first.exploring(first.scene.edited({"degree": 9}))
    for saved in (
        work,
        changed,
        changed.at((1, 0)),
        changed.switched("split.node"),
        first.switched("split.node").switched("fit.curve"),
        work.showing(work.scene.edited({"frame": 2})),
        work.exploring(work.scene.edited({"steps": 7})),
    ):
        again = decode(encode(saved), "a.bvs")
        assert (again.place, again.on_step) == (saved.place, saved.on_step)
        assert again.on_card or again.scene == saved.scene
        assert again.content == saved.content


def test_a_changed_first_step_comes_back_from_a_file_that_names_no_screen():
    step = {"demo": "fit.curve", "settings": {"degree": 1}}
    record = {"format": 1, "steps": [step], "explored": [step | {"settings": {"degree": 9}}]}
    work = decode(json.dumps(record).encode(), "a.bvs")
    assert (work.scene.settings.degree, work.step.scene.settings.degree) == (9, 1)
    assert "screen" not in json.loads(encode(work))


def test_a_screen_past_the_end_is_the_last_stop():
    record = {"format": 1, "steps": [{}, {"stops": [{}]}], "screen": {"step": 7, "stop": 7}}
    assert decode(json.dumps(record).encode(), "a.bvs").place == (1, 1)


def test_ranges_are_put_in_order_and_empty_ones_left_out():
    ranges = [["map", 8, -5, -105, -205], ["data", 1, 1, 0, 2]]
    content = lesson(
        demo="descent.surface", view={"ranges": ranges}, stops=[{"changes": {"ranges": ranges}}]
    )
    scenes = decode(content, "a.bvs").lesson.steps[0].scenes
    assert [scene.view.ranges for scene in scenes] == [(("map", -5, 8, -205, -105),)] * 2


def lesson(**step):
    return json.dumps({"format": 1, "steps": [step]}).encode()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "damaged"),
        (b"\xff\xfe\x00", "damaged"),
        (SAMPLE.read_bytes()[:900], "damaged"),
        (b'{"format": 1, "steps": []}', "damaged"),
        (b'{"format": 3, "anything": 1}', "newer bvstudio"),
        (b'{"format": 1, "x": ' + b"[" * 100_000 + b"]" * 100_000 + b"}", "too deeply nested"),
        (lesson(demo="fit.curve", settings={"degree": 99}), "step 1: degree must be"),
        (lesson(demo="bias.target", settings={"universes": 10**9}), "universes must be"),
        (lesson(demo="fit.curve", stops=[{"changes": {"degree": -1}}]), "degree must be"),
        (lesson(demo="os.path"), "There is no demo"),
        (lesson(demo="fit.curve", data="/etc/hostname"), "There is no data"),
        (lesson(demo="fit.curve", data=3), "There is no data"),
    ],
    ids=range(12),
)
def test_a_bad_file_is_refused_with_its_cause(content, message):
    with pytest.raises(UserError, match=message):
        decode(content, "a.bvs")


def test_an_oversized_file_is_refused_unread(tmp_path):
    path = tmp_path / "big.bvs"
    with path.open("wb") as file:
        file.truncate(MAX_MEGABYTES * 10**6 + 1)
    with pytest.raises(UserError, match="too large"):
        load(path)


JSON = st.recursive(
    st.none() | st.booleans() | st.integers(-3, 40) | st.floats() | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=2)
    ),
    max_leaves=5,
)


def places(value):
    """Every container in a JSON value, with each of its keys."""
    keys = (
        value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    )
    for key in keys:
        yield value, key
        yield from places(value[key])


@settings(max_examples=150)
@given(st.integers(1, 17), st.integers(0, 10**6), JSON)
def test_a_file_with_any_value_replaced_gives_a_picture_or_a_refusal(step, where, value):
    record = json.loads(SAMPLE.read_bytes())
    record["steps"] = [record["steps"][step]]
    options = [*places(record["steps"]), *places(record["tables"][:2])]
    container, key = options[where % len(options)]
    container[key] = value
    with suppress(UserError):
        work = decode(json.dumps(record).encode(), "a.bvs")
        assert decode(encode(work), "a.bvs").lesson == work.lesson
        for scene in work.lesson.steps[0].scenes:
            assert run(scene).describe(scene.view).caption


def test_a_full_disk_gives_a_message_and_keeps_the_old_file(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    path = tmp_path / "a.bvs"
    path.write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(UserError, match=r"Could not write .*a.bvs: No space left"):
        save(Work.start(), path)
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("a.bvs", "old")]


def test_a_read_only_or_missing_folder_gives_a_message(tmp_path, monkeypatch):
    def denied(*arguments, **options):
        raise OSError(errno.EROFS, os.strerror(errno.EROFS))

    with pytest.raises(UserError, match=r"folder .*nowhere does not exist"):
        save(Work.start(), tmp_path / "nowhere" / "a.bvs")
    # Permissions would not stop a test run as root.
    monkeypatch.setattr(Path, "touch", denied)
    with pytest.raises(UserError, match="Read-only"):
        save(Work.start(), tmp_path / "a.bvs")


SAVER = """
import pathlib, sys
from bvstudio.scenes.file import save
from bvstudio.scenes.scene import new_scene
from bvstudio.scenes.work import Work

def hang(*arguments):
    print(flush=True)
    input()

def half(path, content):
    with path.open("wb") as file:
        file.write(content[: len(content) // 2])
    hang()

name, stand_in = {"writing": ("write_bytes", half), "written": ("unlink", hang)}[sys.argv[2]]
setattr(pathlib.Path, name, stand_in)
save(Work.start(new_scene("fit.curve", None, {"degree": 9})), pathlib.Path(sys.argv[1]))
"""


@pytest.mark.parametrize(("moment", "degree"), [("writing", 2), ("written", 9)])
def test_a_kill_during_a_save_leaves_the_old_file_or_the_new(tmp_path, moment, degree):
    path = tmp_path / "a.bvs"
    save(Work.start(new_scene("fit.curve", None, {"degree": 2})), path)
    command = [sys.executable, "-c", SAVER, path, moment]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as saver:
        assert saver.stdout.readline()
        saver.kill()
    assert load(path).scene.settings.degree == degree


@pytest.mark.parametrize(
    ("demo", "page", "change", "shown"),
    [
        (
            "split.node",
            "ranking",
            lambda s: s.on_data(open_data("auto"), {"label": "mpg"}),
            "split",
        ),
        ("fit.curve", "sets", lambda s: s.edited({"model": "tree"}), "errors"),
    ],
)
def test_work_opens_though_its_page_has_gone_with_the_model_or_data(demo, page, change, shown):
    scene = change(new_scene(demo, None, {"page": page}))
    assert page not in scene.pages
    opened = decode(encode(Work.start(scene)), "a.bvs").scene
    assert (opened.values, opened.now.page) == (scene.values, shown)
