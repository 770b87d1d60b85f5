"""What figures draw with. Lengths are in units: a 16:9 figure is 1280 × 720 at any real size."""

# pyqtgraph would choose PyQt6 if PySide6 were not loaded first.
import PySide6.QtWidgets  # noqa: F401
