"""python -m bvstudio.packaging [FOLDER] builds the app in FOLDER/bvstudio."""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

from PyInstaller.__main__ import run

parser = argparse.ArgumentParser("python -m bvstudio.packaging", description=__doc__)
parser.add_argument("folder", nargs="?", type=Path, default=Path("dist"), metavar="FOLDER")
folder = parser.parse_args().folder
app = folder / "bvstudio"
if app.exists() and not (app / "_internal").is_dir():
    parser.error(f"{app} exists and is not an earlier build, so it is not replaced")
with TemporaryDirectory() as scratch:
    spec = Path(__file__).with_name("app.spec")
    places = ["--distpath", str(folder), "--workpath", scratch]
    run([str(spec), *places, "--noconfirm", "--log-level", "WARN"])
print("Built", app)
