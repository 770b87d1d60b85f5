"""The two ways to tell a user about trouble: a notice goes on, a UserError stops."""

from collections.abc import Callable

from bvstudio.text import tr

# Notes about the data, without which a picture does not mislead. Any other notice is drawn in it.
_ABOUT_DATA = {
    *("columns_left_out", "one_level", "rare_class", "formula_undefined"),
    *("rows_left_out", "added_points_left_out", "rows_held_out", "rows_dealt", "sample_drawn"),
    *("unseen_level", "unseen_group", "unseen_category", "unscored"),
}
# Drawn, since they explain the picture, but no trouble and so not in red.
_EXPLAINING = {
    *("rows_shared", "one_against_rest", "all_columns_kept", "bias_unknown"),
    *("folds_limited", "neighbours_limited", "two_points"),
}


class UserError(ValueError):
    """A user's mistake. The message names the cause; `setting` names the control to blame."""

    def __init__(self, message: str, setting: str = "") -> None:
        super().__init__(message)
        self.setting = setting


class Notice:
    """Something worth knowing about a result, worded only when shown so that language can switch.

    `template` is marked with N_. A value may be a function, for words that need translating too.
    """

    def __init__(self, code: str, template: str, /, **values: object | Callable[[], str]) -> None:
        self.code = code
        self.template = template
        self.values = values

    @property
    def message(self) -> str:
        return tr(self.template, **{k: v() if callable(v) else v for k, v in self.values.items()})

    @property
    def about_data(self) -> bool:
        """Whether it is for the lecturer's window, and not for the projector or an export."""
        return self.code in _ABOUT_DATA

    @property
    def is_trouble(self) -> bool:
        return not (self.about_data or self.code in _EXPLAINING)

    def plain(self) -> dict[str, str]:
        return {"code": self.code, "message": self.message}
