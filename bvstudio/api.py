"""bvstudio.compute."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from bvstudio.data.builtin import BUILTINS, builtin
from bvstudio.data.roles import with_roles
from bvstudio.data.world import Data
from bvstudio.files import expand_home
from bvstudio.scenes.outcome import report
from bvstudio.scenes.scene import new_scene

if TYPE_CHECKING:
    from bvstudio.data.reader.options import ReadOptions

Source = str | os.PathLike[str] | Mapping[str, Any] | None


def compute(demo: str, data: Source = None, **settings: Any) -> dict[str, Any]:
    """Run a demo and return `{"demo", "settings", "result", "notices"}`.

    `data` is a built-in name, the path of a table, or a mapping of columns such as a DataFrame.
    A list setting takes a list or the command line's text. A user's mistake raises ValueError.

    >>> compute("split.information", counts=[1, 1])["result"]["entropy"]
    1.0
    """
    return report(new_scene(demo, open_data(data), settings))


def open_data(source: Source, options: "ReadOptions | None" = None) -> Data:
    if source is None:
        return None
    if isinstance(source, str) and source in BUILTINS:
        return builtin(source)
    from bvstudio.data import reader

    if isinstance(source, str | os.PathLike):
        path = Path(expand_home(os.fspath(source)))
        return with_roles(reader.read_table(path, options or reader.ReadOptions()))
    return with_roles(reader.read_columns(source))
