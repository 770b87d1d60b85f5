"""What both of the app folder's programs run."""

import sys
from pathlib import Path

from bvstudio.cli import main
from bvstudio.cli.windowed import windowed

if __name__ == "__main__":
    raise SystemExit(windowed() if Path(sys.executable).stem.endswith("-app") else main())
