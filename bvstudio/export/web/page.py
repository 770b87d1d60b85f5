"""Filling the web page's template. Only our own styles and scripts go in unescaped."""

import hashlib
from base64 import b64encode
from collections.abc import Sequence
from html import unescape
from pathlib import Path
from string import ascii_uppercase

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from bvstudio.assets import resource
from bvstudio.export.jobs import Job, aside
from bvstudio.export.math_runs import as_mathml
from bvstudio.export.subject import LessonPage
from bvstudio.export.web.pictures import PictureStore
from bvstudio.export.web.steps import WebStep, web_steps
from bvstudio.figures.card import read_paragraphs
from bvstudio.figures.kit.theme import THEMES
from bvstudio.files import replacing
from bvstudio.scenes.markup import COLOURS, read_row, read_sentences
from bvstudio.scenes.texts import spoken
from bvstudio.text import language, tr


def web_job(title: str, pages: Sequence[LessonPage], path: Path, theme: str) -> Job[None]:
    with replacing(path) as draft:
        steps, pictures = yield from web_steps(pages, theme)
        page = yield from aside(lambda _: _page(title or steps[0].heading, steps, pictures, theme))
        yield from aside(lambda _: draft.write_bytes(page.encode(errors="replace")))


def _page(title: str, steps: list[WebStep], pictures: PictureStore, theme: str) -> str:
    templates = Environment(
        loader=FileSystemLoader(resource("web")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    readers = read_row, read_sentences, read_paragraphs, as_mathml, unescape, spoken
    templates.filters |= {reader.__name__: reader for reader in readers}
    style = _colours(theme) + _source("page.css")
    script = _source("marking.js") + _source("page.js")
    return templates.get_template("page.html").render(
        title=title,
        language=language().replace("_", "-"),
        steps=steps,
        pictures=pictures.encoded(),
        letters=ascii_uppercase,
        say=_words(),
        style=style,
        script=script,
        policy=f"default-src 'none'; img-src data:; style-src {_digest(style)}; "
        f"script-src {_digest(script)}; base-uri 'none'; form-action 'none'",
    )


def _source(name: str) -> str:
    return resource("web", name).read_text(encoding="utf-8")


def _digest(source: str) -> str:
    return f"'sha256-{b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"


def _colours(theme: str) -> str:
    roles = "ground", "shade", "grid", "faint", "muted", "ink", "warning", *COLOURS.values()
    values = "".join(f"--{role}: #{THEMES[theme].colour(role)[3:]};" for role in roles)
    classes = "".join(f".in-{role} {{color: var(--{role})}}" for role in COLOURS.values())
    return f":root {{color-scheme: {'dark' if theme == 'dark' else 'light'}; {values}}}{classes}\n"


def _words() -> dict[str, str]:
    """The page's own words. It fills their {fields} itself."""
    return {
        "contents": tr("Contents"),
        "back": tr("Back"),
        "next": tr("Next"),
        "play": tr("Play"),
        "pause": tr("Pause"),
        "enlarge": tr("Tap the picture to enlarge it."),
        "goal": tr("Goal: {text}"),
        "skip": tr("Skip this side topic"),
        "answer": tr("Your answer"),
        "check": tr("Check"),
        "hint": tr("A hint"),
        "give_up": tr("Show the answer"),
        "again": tr("Try again"),
        "right": tr("Right."),
        "wrong": tr("No."),
        "sign": tr("Check the sign."),
        "percent": tr("If you mean a percentage, add the % sign."),
        "unread": tr("Type one number, such as 0.5, 50%, 1/2 or −3."),
        "held": tr("Answer the question first, or choose “Show the answer”."),
        "score": tr("Questions answered rightly: {right} of {all}."),
        "no_script": tr("Open this file in a web browser, with JavaScript on."),
        "old_browser": tr("This browser cannot show the pictures. Use a newer one."),
        "limits": tr(
            "Sliders here move one at a time, through pictures made in advance. Only the "
            "bvstudio app can change the other settings, drag points, use your own data and "
            "check goals."
        ),
    }
