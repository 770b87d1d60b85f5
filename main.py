"""Run bvstudio from a checkout."""

from bvstudio.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
