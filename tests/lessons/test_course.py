"""What every built-in lesson promises. Each one's claims are tested beside this file."""

import re

import pytest

from bvstudio.demos import DEMOS
from bvstudio.figures.offscreen import hidden_canvas
from bvstudio.scenes.captions import PLACEHOLDER
from bvstudio.scenes.course import LESSONS, builtin_lesson
from bvstudio.scenes.scene import declarations
from bvstudio.text import LANGUAGES, set_language, tr
from tests.lessons.stops import moments
from tests.lessons.studying import take
from tests.look import faults

every_lesson = pytest.mark.parametrize("lesson_id", LESSONS)
CHINESE = re.compile("[\u4e00-\u9fff]")


@every_lesson
def test_every_step_has_its_words_in_both_languages(lesson_id):
    lesson = builtin_lesson(lesson_id).lesson
    assert 15 <= len(lesson.steps) <= 60
    assert lesson.steps[-1].scene is None
    assert len({step.title["en"] for step in lesson.steps}) == len(lesson.steps)
    for step in lesson.steps:
        stops = [stop.caption for stop in step.stops if stop.caption]
        for texts in (step.title, step.caption, step.notes, *stops):
            assert texts.keys() == LANGUAGES.keys(), step.title
            assert not CHINESE.search(texts["en"])
            assert CHINESE.search(texts["zh_CN"]) or "$" in texts["en"], texts
    for code in LANGUAGES:
        set_language(code)
        assert lesson.title[code] == tr(LESSONS[lesson_id])


@every_lesson
def test_both_languages_show_the_same_numbers(lesson_id):
    for step in builtin_lesson(lesson_id).lesson.steps:
        for texts in (step.caption, *(stop.caption for stop in step.stops)):
            if step.scene and texts:
                english, chinese = (set(PLACEHOLDER.findall(texts[code])) for code in LANGUAGES)
                assert english == chinese, texts


@every_lesson
def test_a_question_comes_before_each_reveal(lesson_id):
    for step in builtin_lesson(lesson_id).lesson.steps:
        for stop, (before, after) in enumerate(zip(step.scenes, step.scenes[1:], strict=False)):
            answers = [s.name for s in declarations(before.demo_id).values() if s.answer]
            if any(after.values[name] > before.values[name] for name in answers):
                asked = step.asked_at(stop) or "?" in step.caption_at(stop)
                assert asked, (step.title["en"], stop + 1)


@every_lesson
def test_the_controls_that_a_step_offers_exist(lesson_id):
    for step in builtin_lesson(lesson_id).lesson.steps:
        if step.scene and step.controls:
            assert set(step.controls) <= {"data", *declarations(step.scene.demo_id)}, step.title


@every_lesson
@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_stop_draws_whole_with_its_numbers_filled(lesson_id, lang, usual_fonts):
    set_language(lang)
    with hidden_canvas((1280, 720)) as canvas:
        for moment in moments(lesson_id):
            where = moment.number, moment.stop
            assert faults(moment.draw(canvas)) == [], where
            assert not (moment.outcome and PLACEHOLDER.search(moment.words)), where


def test_the_course_reaches_every_demo():
    steps = [step for name in LESSONS for step in builtin_lesson(name).lesson.steps]
    assert {step.scene.demo_id for step in steps if step.scene} == set(DEMOS)


@every_lesson
def test_a_student_can_answer_every_question_rightly_and_wrongly(lesson_id):
    take(builtin_lesson(lesson_id).lesson)


@every_lesson
def test_sections_and_questions_have_their_words_in_both_languages(lesson_id):
    for step in builtin_lesson(lesson_id).lesson.steps:
        words = [step.section.title, step.section.goal] if step.section else []
        if question := step.question:
            assert question.hints, step.title
            words += [question.prompt, question.explanation, *question.hints]
            words += [choice.text for choice in question.choices]
            words += [choice.reason for choice in question.choices if choice.reason]
        for texts in words:
            assert texts.keys() == LANGUAGES.keys(), step.title
            assert not CHINESE.search(texts["en"])
            prose = ("".join(texts[code].split("$")[::2]) for code in LANGUAGES)
            english, chinese = (set(PLACEHOLDER.findall(text)) for text in prose)
            assert english == chinese, texts
