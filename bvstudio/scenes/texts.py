"""A lesson's words, in each language that they were written in."""

from collections.abc import Mapping

from bvstudio.text import language

Texts = Mapping[str, str]


def spoken(texts: Texts) -> str:
    """The text in the current language, or else in one that it has."""
    return texts.get(language()) or next((text for text in texts.values() if text), "")


def rewritten(texts: Texts, text: str) -> Texts:
    """The texts with this one for the current language."""
    return {code: words for code, words in {**texts, language(): text}.items() if words}
