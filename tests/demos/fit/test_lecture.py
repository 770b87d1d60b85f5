"""docs/lecture.md, followed as it is written, gives the slides' 26 errors."""

import re
from pathlib import Path

import bvstudio

PAGE = Path(__file__).parents[3] / "docs" / "lecture.md"


def test_the_pages_commands_and_tables_give_the_slides_errors(reference, reference_dir):
    lecture, found = reference["lecture"], []
    for section in PAGE.read_text(encoding="utf-8").split("\n## ")[2:5]:
        demo = re.search(r"\$ bvstudio compute (\S+)", section)[1]
        settings = dict(re.findall(r"--set (\w+)=(\S+)", section))
        varied = re.search(r"^\| `(\w+)`", section, re.M)[1]
        for value, *printed in re.findall(r"^\| (\d\S*) \| (\S+) \| (\S+)", section, re.M):
            made = bvstudio.compute(
                demo, reference_dir / lecture["file"], **settings | {varied: value}
            )
            errors = [round(made["result"][key], 1) for key in ("train_error", "test_error")]
            assert errors == [float(text) for text in printed]
            found.append(errors)
    assert found == [
        *lecture["curve"]["train_test_by_degree"].values(),
        lecture["features"]["line_per_species_train_test"],
        *lecture["features"]["everything"]["train_test_by_penalty"].values(),
    ]
