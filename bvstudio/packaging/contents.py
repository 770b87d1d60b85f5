"""What goes into the app folder. Nothing here names a demo or a resource."""

from collections.abc import Iterable, Iterator
from importlib.metadata import Distribution, distribution, packages_distributions
from pathlib import Path, PurePath

from packaging.requirements import Requirement

from bvstudio.assets import resource

PACKAGE = Path(__file__).parents[1]
# Large libraries, of which PyInstaller's own hooks take only what is used.
_HOOKED = {"PySide6", "shiboken6", "pyqtgraph", "numpy", "PIL", "lxml", "psutil"}
_CODE = {".py", ".so", ".pyd"}


def libraries() -> list[Distribution]:
    """bvstudio, and all that it needs to run on this system. Extras are left out."""
    found: dict[str, Distribution] = {}
    waiting = ["bvstudio"]
    while waiting:
        library = distribution(waiting.pop())
        if library.name not in found:
            found[library.name] = library
            needs = map(Requirement, library.requires or ())
            waiting += [need.name for need in needs if not need.marker or need.marker.evaluate()]
    return list(found.values())


def unwanted() -> list[str]:
    """Whatever else is installed, such as SciPy, which pyqtgraph would take if it could."""
    names = {library.name for library in libraries()}
    others = [top for top, owners in packages_distributions().items() if names.isdisjoint(owners)]
    # GNU Readline is under the GPL, and only a prompt needs it.
    return [*others, "tkinter", "readline"]


def modules() -> list[str]:
    """Demos and figures are imported by id, where PyInstaller cannot see it."""
    paths = (path for _, path in _files() if path.suffix in _CODE)
    names = (".".join([*path.parts[:-1], path.name.partition(".")[0]]) for path in paths)
    return [name.removesuffix(".__init__") for name in names if not name.endswith("__main__")]


def data() -> list[tuple[str, str]]:
    """Pairs of a source and its folder in the app."""
    files = [
        (str(source), str(path.parent))
        for source, path in _files()
        # python-pptx reaches its templates through its packages' folders, so these must exist.
        if path.suffix not in _CODE or path.name == "__init__.py"
    ]
    return [*files, (str(resource()), "bvstudio/resources")]


def _files() -> Iterator[tuple[Path, PurePath]]:
    """Each file of bvstudio and its small libraries: where it is, and its path as imported."""
    own = (path.relative_to(PACKAGE.parent) for path in PACKAGE.rglob("*") if path.is_file())
    for path in _running(own):
        if path.parts[1] not in ("packaging", "resources"):
            yield PACKAGE.parent / path, path
    for library in libraries()[1:]:
        for path in _running(library.files or ()):
            yield Path(str(library.locate_file(str(path)))), path


def _running(paths: Iterable[PurePath]) -> Iterator[PurePath]:
    for path in paths:
        top = path.parts[0]
        elsewhere = top in ("..", "bin") or top.endswith((".dist-info", ".libs"))
        if not elsewhere and top not in _HOOKED and not {"__pycache__", "tests"} & {*path.parts}:
            yield path
