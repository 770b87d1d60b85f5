"""The built-in lessons."""

from bvstudio.assets import resource
from bvstudio.scenes.file import SUFFIX, load
from bvstudio.scenes.work import Work
from bvstudio.text import N_

# In teaching order. The titles stand here too, so that menus need not read the files.
LESSONS = {
    "regression": N_("Regression"),
    "error": N_("Where error comes from"),
    "selection": N_("Choosing a model"),
    "features": N_("Many features and the lasso"),
    "classification": N_("Classification"),
    "trees": N_("Information and trees"),
}


def builtin_lesson(lesson_id: str) -> Work:
    return load(resource("lessons", lesson_id + SUFFIX))
