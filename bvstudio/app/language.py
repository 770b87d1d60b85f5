"""Choosing the language of the window, and of Qt's own dialogs."""

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator

from bvstudio.figures.kit.fonts import has_chinese_font
from bvstudio.text import set_language

# Left in English, since it is shown exactly when Chinese cannot be.
NO_FONT = (
    "No Chinese font is installed, so bvstudio stays in English. "
    "Install one, such as Noto Sans CJK SC (fonts-noto-cjk), and start again."
)


def system_language() -> str:
    preferred = QLocale.system().uiLanguages()
    return "zh_CN" if preferred and preferred[0].startswith("zh") else "en"


def speak(code: str) -> bool:
    """Switch to a language. Without a font for it, switch to English and return False."""
    possible = code != "zh_CN" or has_chinese_font()
    set_language(code if possible else "en")
    application = QCoreApplication.instance()
    assert application
    translator = application.findChild(QTranslator) or QTranslator(application)
    application.removeTranslator(translator)
    folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    if possible and code != "en" and translator.load(f"qtbase_{code}", folder):
        application.installTranslator(translator)
    return possible
