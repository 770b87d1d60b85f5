"""The two ways to tell a user about trouble: a notice goes on, a UserError stops."""

from collections.abc import Callable

from bvstudio.text import tr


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

    def plain(self) -> dict[str, str]:
        return {"code": self.code, "message": self.message}
