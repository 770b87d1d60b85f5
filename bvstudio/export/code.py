"""A figure as a Python script or a notebook, with a CSV beside it for a long table."""

import os
from dataclasses import replace
from importlib import import_module
from itertools import count
from pathlib import Path

import numpy as np

from bvstudio.demos import title_of
from bvstudio.demos.core.script import Script, Source, literal
from bvstudio.export.jobs import Job, aside
from bvstudio.export.series import write_all
from bvstudio.export.subject import Subject
from bvstudio.notices import UserError
from bvstudio.text import tr

CODE_ENDINGS = (".py", ".ipynb")


def script_of(subject: Subject, csv_name: str = "", notebook: bool = False) -> Script:
    """With no `csv_name` it holds all its data, however long."""
    outcome = subject.outcome
    if outcome is None:
        raise UserError(tr("This step is a card, which has no numbers."))
    if outcome.comparing(subject.view):
        raise UserError(tr("A comparison is a picture. Export the numbers of one value at a time."))
    scene = replace(outcome.scene, view=subject.view)
    # A notebook runs in its own folder, and a script anywhere.
    file = literal(csv_name) if notebook else f"Path(__file__).with_name({literal(csv_name)})"
    script = Script(title_of(scene.demo_id), Source(file if csv_name else ""))
    import_module(f"bvstudio.demos.{scene.demo_id}.code").write(script, outcome.result, scene.now)
    return script


def _needs() -> str:
    return tr("To run it: {command}", command="pip install numpy scikit-learn matplotlib")


def python_text(script: Script) -> str:
    return "\n\n".join([f"# {script.title}\n# {_needs()}", *script.paragraphs()]) + "\n"


def notebook_text(script: Script) -> str:
    from nbformat import v4, writes

    cells = [v4.new_markdown_cell(f"# {script.title}\n\n{_needs()}", id="title")]
    cells += [v4.new_code_cell(code, id=str(n)) for n, code in enumerate(script.paragraphs())]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    return str(writes(v4.new_notebook(cells=cells, metadata={"kernelspec": kernel}))) + "\n"


def _csv_bytes(script: Script) -> bytes:
    """Only numbers, and one line of names in which a spreadsheet finds nothing to run."""
    names = ["".join(c if c.isalnum() else "_" for c in name) for name in script.filed]
    rows = np.column_stack(list(script.filed.values())).tolist()
    lines = (",".join(repr(cell).removesuffix(".0") for cell in row) for row in rows)
    return "\n".join([",".join(names), *lines, ""]).encode("utf-8-sig")


def csv_beside(path: Path, number: int = 1) -> Path:
    return path.with_name(f"{path.stem}-data{f'-{number}' * (number > 1)}.csv")


def _files(subject: Subject, path: Path) -> dict[Path, bytes]:
    """The CSV takes the first name that is free or holds the same bytes, so it replaces nothing."""
    notebook, files = path.suffix.lower() == ".ipynb", {}
    script = script_of(subject, csv_beside(path).name, notebook)
    if script.filed:
        cells = _csv_bytes(script)

        def holds_them(file: Path) -> bool:
            readable = file.is_file() and os.access(file, os.R_OK)
            return readable and file.stat().st_size == len(cells) and file.read_bytes() == cells

        names = (csv_beside(path, number) for number in count(1))
        csv = next(name for name in names if not os.path.lexists(name) or holds_them(name))
        if csv != csv_beside(path):
            script = script_of(subject, csv.name, notebook)
        if not os.path.lexists(csv):
            files[csv] = cells
    text = notebook_text(script) if notebook else python_text(script)
    return {path: text.encode("utf-8"), **files}


def code_job(subject: Subject, path: Path) -> Job[None]:
    files = yield from aside(lambda _: _files(subject, path))
    paths = list(files)
    yield from write_all(
        paths, [], lambda index, draft: aside(lambda _: draft.write_bytes(files[paths[index]]))
    )
