"""What every demo promises, without Qt."""

import json
import os
import re
import subprocess
import sys

import pytest

import bvstudio
from bvstudio.assets import resource
from bvstudio.data.builtin import builtin
from bvstudio.demos import DEMOS, load_demo
from bvstudio.demos.core.settings import declared
from bvstudio.scenes.file import decode, encode
from bvstudio.scenes.outcome import report, run
from bvstudio.scenes.scene import declarations, new_scene
from bvstudio.scenes.work import Work
from bvstudio.text import LANGUAGES
from tests.common.cases import builtins_for, every_demo


@pytest.fixture(scope="module")
def afresh():
    """Each demo's JSON from a process that shares no cache, order of work or hash seed with us."""
    code = (
        "import json, sys, bvstudio\n"
        "print(json.dumps({demo: bvstudio.compute(demo) for demo in sys.argv[1:]}))"
    )
    command = [sys.executable, "-c", code, *reversed(list(DEMOS))]
    environment = os.environ | {"PYTHONHASHSEED": "random"}
    return json.loads(subprocess.check_output(command, env=environment, timeout=300))


@every_demo
def test_the_same_seed_gives_the_same_strict_json(demo, afresh):
    # The second may come from a cache, which must not change it.
    for _ in range(2):
        assert json.loads(json.dumps(bvstudio.compute(demo), allow_nan=False)) == afresh[demo]


@every_demo
def test_another_seed_gives_another_result_where_the_seed_shows(demo):
    scene, seed = new_scene(demo), declarations(demo).get("seed")
    if seed is not None:
        other = scene.edited({"seed": scene.now.seed + 1})
        assert (report(other)["result"] != report(scene)["result"]) == scene.applies(seed)


@every_demo
def test_the_printed_settings_give_the_same_result_again(demo):
    first = bvstudio.compute(demo)
    assert bvstudio.compute(demo, **first["settings"]) == first


@every_demo
def test_a_value_past_a_limit_is_refused_by_name(demo):
    for name, setting in declared(load_demo(demo).settings).items():
        bad = ["nan", "inf", "many"] if setting.control in ("number", "choice", "check") else []
        if setting.minimum is not None:
            bad += [setting.minimum - 1 - abs(setting.minimum), setting.maximum * 2 + 1]
        for value in bad:
            with pytest.raises(ValueError, match=name):
                bvstudio.compute(demo, **{name: value})


@every_demo
def test_a_scene_survives_saving_on_all_its_data(demo):
    for data in builtins_for(demo) or [None]:
        scene = new_scene(demo, data and builtin(data))
        assert decode(encode(Work.start(scene)), "a.bvs").scene == scene


@every_demo
def test_names_and_actions_are_sound(demo):
    scene = new_scene(demo)
    assert not declared(scene.demo.settings).keys() & declared(scene.demo.view).keys()
    assert set(scene.demo.order) <= declarations(demo).keys()
    picture = run(scene).picture
    for action in scene.demo.actions:
        if scene.applies(action) and not action.copies:
            after = scene.after(action, picture)
            assert run(after).describe(after.view).caption


@every_demo
@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_help_page_has_formulas_and_the_usual_parts(demo, lang):
    page = resource("help", lang, f"{demo}.md").read_text(encoding="utf-8")
    assert page.startswith("# ")
    assert "$" in page
    assert len(re.findall("^## ", page, re.MULTILINE)) >= 3
