"""LaTeX formulas as outlines. matplotlib's mathtext sets them, and is loaded when first needed."""

import re
import threading
from collections.abc import Callable
from functools import cache, lru_cache, partial
from itertools import accumulate
from typing import Any

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QFont, QPainterPath, QTransform

from gridstudio.core.errors import InputError
from gridstudio.core.text import tr

_SIZE = 100  # at which matplotlib gives outlines
_DEEPEST = 8  # braces within braces
_setting = threading.Lock()

# What LaTeX takes and mathtext spells otherwise.
_SPELLINGS: tuple[tuple[str, str | Callable[[re.Match[str]], str]], ...] = (
    (r"\\(le|ge|ne)(?![A-Za-z])", r"\\\1q "),
    (r"\\gets(?![A-Za-z])", r"\\leftarrow "),
    (r"\\implies(?![A-Za-z])", r"\\Rightarrow "),
    (r"\\iff(?![A-Za-z])", r"\\Leftrightarrow "),
    (r"\\coloneqq(?![A-Za-z])", ":="),
    (r"\\arg(max|min)|\\operatorname\*?\{arg(?:\\,| )?(max|min)\}", r"\\arg\\\1\2 "),
    (r"\\operatorname\*", r"\\operatorname"),
    (r"\\[lr](vert|Vert)", r"\\\1 "),
    (r"\\tfrac", r"\\frac"),
    (r"\\bm(?![A-Za-z])", r"\\boldsymbol"),
    (r"\\(textrm|textit|textbf|mbox)(?![A-Za-z])", r"\\text"),
    (r"\\([bB]igg?[lrm]?|displaystyle|textstyle|limits|nolimits|nonumber)(?![A-Za-z])", ""),
    (r"\\(math[a-z]+|boldsymbol|sqrt)(?: +|(?=[\\\d]))(\\[A-Za-z]+|\w)", r"\\\1{\2}"),
    (r"\\(d?frac) *(\d) *(\d)", r"\\\1{\2}{\3}"),
    (r"\\(d?frac) *(\d)(?=\{)", r"\\\1{\2}"),
    (r"\\(begin|end)\{(align|aligned|equation|gather|gathered|split)\*?\}|(?<!\\)&", ""),
    (r"(?<!\\)%", r"\\%"),
    (r"(\\text\{[^{}]*\})|\^\{\\prime\}|\^\\prime|['’′]", lambda found: found[1] or "{\\prime}"),
    (r"(?<=[_^])(\*|\{\*\})", r"{\\!*\\!}"),
    (r"\\mathbb\{\w\}", r"\\mathrm{\g<0>}"),
    (r"\s", " "),
)
_CASES = re.compile(r"\\begin\{cases\}(.*?)(?:\\\\\s*)?\\end\{cases\}", re.DOTALL)
_SCRIPT = r" *[_^] *(?:\{(?:[^{}]|\{[^{}]*\})*\}|\\[A-Za-z]+|[^{\\])"
_WITH_LIMITS = re.compile(rf"\\(max|min|sum|prod|lim|sup)((?:{_SCRIPT})+)")
_TOKEN = re.compile(r"\\[A-Za-z]+|\\?.")
_OPENING, _CLOSING = ("{", "\\left"), ("}", "\\right")
_RELATIONS = ("=", "←", "\\leftarrow", "\\gets", "\\doteq", "\\approx", "\\le", "\\leq")
# mathtext has no Chinese. It sets a circled letter in the place of each, and Qt draws that.
_WIDE = re.compile("[\u2e80-\ud7ff\uff00-\uffef]")
_STAND_INS = "".join(map(chr, range(0x24B6, 0x24EA)))


def warm_up() -> None:
    """Load mathtext. It takes a second, or many while matplotlib first lists the fonts."""
    with _setting:
        _glyphs("x")


def is_busy() -> bool:
    """Whether `outline` would have to wait for another thread."""
    return _setting.locked()


def lines_of(tex: str) -> list[str]:
    r"""Return the lines of a formula, which \\ parts."""
    lines = _CASES.sub(_stacked, tex).split("\\\\")
    return [line for line in lines if _respelled(line).strip()]


@lru_cache(maxsize=512)
def outline(tex: str, display: bool = False) -> QPainterPath:
    """Return a line of a formula at a font size of 1, on the baseline y = 0. Do not change it."""
    source = _WITH_LIMITS.sub(partial(_with_limits, display), _respelled(tex))
    if display:
        source = source.replace("\\frac", "\\dfrac")
    wide = dict(zip(dict.fromkeys(_WIDE.findall(source)), _STAND_INS, strict=False))
    if wide:
        source = re.sub(r"\\text(\{[^{}]*\})", lambda found: _upright(found[1]), source)
        source = _WIDE.sub(lambda found: f"{{{wide.get(found[0], '?')}\\,}}", source)
    with _setting:
        glyphs, shapes, rules = _set(tex, source)
        letters = {_glyphs(stand_in)[0][0][0]: letter for letter, stand_in in wide.items()}
    path = QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)
    for name, x, y, scale in glyphs:
        glyph = _letter(letters[name]) if name in letters else _path(*shapes[name])
        path.addPath(QTransform(scale, 0, 0, scale, x, y).map(glyph))
    for rule in rules:
        path.addPath(_path(*rule))
    return QTransform.fromScale(1 / _SIZE, -1 / _SIZE).map(path)


def broken(tex: str, fits: Callable[[str], bool]) -> list[str]:
    """Return a line in parts that fit where they can, broken before a relation or else a sign."""
    tokens = list(_TOKEN.finditer(tex))
    groups = accumulate((each[0] in _OPENING) - (each[0] in _CLOSING) for each in tokens)
    brackets = accumulate((each[0] in "([") - (each[0] in ")]") for each in tokens)
    places = [
        (depth, token[0] not in _RELATIONS, token.start())
        for token, group, depth in zip(tokens, groups, brackets, strict=True)
        if not group and token[0] in (*_RELATIONS, "+", "-")
        if (before := tex[: token.start()].strip()) and before[-1] not in "_^([=:"
    ]
    if fits(tex) or not places:
        return [tex]
    # The best place after which the rest fits too; failing that, the best of all.
    tried = sorted(places)[:12]
    even = (at for *_, at in tried if fits(tex[:at]) and fits(tex[at:]))
    place = (
        next(even, None) or tried[len([each for each in tried if each[:2] == tried[0][:2]]) // 2][2]
    )
    return [*broken(tex[:place], fits), *broken(tex[place:], fits)]


def _respelled(tex: str) -> str:
    for pattern, spelling in _SPELLINGS:
        tex = re.sub(pattern, spelling, tex)
    return tex


def _with_limits(display: bool, found: re.Match[str]) -> str:
    """Return a sum or a max with room around it. Within a line of text, its limits stand beside."""
    name, limits = found.groups()
    if display:
        return f"\\,\\{name}{limits}\\,"
    sign = f"{{\\{name}}}" if name in ("sum", "prod") else f"\\mathrm{{{name}}}"
    return f"\\,{sign}{limits}\\,"


def _stacked(cases: re.Match[str]) -> str:
    """Return the rows of `cases` as fractions without a rule, behind a brace."""
    *rows, stack = cases[1].replace("&", "\\quad ").split("\\\\")
    for row in reversed(rows):
        stack = f"\\genfrac{{}}{{}}{{0}}{{0}}{{{row}}}{{{stack}}}"
    return f"\\left\\{{{stack}\\right."


def _upright(braced: str) -> str:
    return "\\mathrm" + braced.replace(" ", "\\ ")


def _set(typed: str, source: str) -> Any:
    unknown = None
    if max(accumulate((sign == "{") - (sign == "}") for sign in source), default=0) <= _DEEPEST:
        try:
            return _glyphs(source)
        except (ValueError, RuntimeError, ArithmeticError) as error:
            unknown = re.search(r"Unknown symbol: (\\\w+)", str(error))
    formula = " ".join(typed.split())
    if unknown:
        problem = tr(
            "The command {name} is not known, in {formula}", name=unknown[1], formula=formula
        )
        raise InputError(problem)
    raise InputError(tr("This formula cannot be set; check its braces: {formula}", formula=formula))


def _glyphs(source: str) -> Any:
    setter, font = _mathtext()
    return setter.get_glyphs_mathtext(font, f"${source} $")


@cache
def _mathtext() -> tuple[Any, Any]:
    from matplotlib.font_manager import FontProperties
    from matplotlib.mathtext import MathTextParser
    from matplotlib.textpath import TextToPath

    # A class has one parser, which a chart on another thread may be using.
    own = type("OwnParser", (MathTextParser,), {"_parser": None})
    setter: Any = TextToPath()
    setter.mathtext_parser = own("path")
    return setter, FontProperties(family="STIXGeneral", math_fontfamily="stix")


def _path(vertices: Any, codes: Any) -> QPainterPath:
    from matplotlib.path import Path

    path = QPainterPath()
    draw: dict[int, Callable[..., None]] = {
        int(Path.MOVETO): path.moveTo,
        int(Path.LINETO): path.lineTo,
        int(Path.CURVE3): path.quadTo,
        int(Path.CURVE4): path.cubicTo,
        int(Path.CLOSEPOLY): lambda *point: path.closeSubpath(),
    }
    for points, code in Path(vertices, codes).iter_segments(simplify=False) if len(codes) else ():
        draw[int(code)](*map(float, points))
    return path


def _letter(letter: str) -> QPainterPath:
    """Return a letter in the window's font, the way up that matplotlib's are."""
    path, font = QPainterPath(), QFont()
    font.setPixelSize(round(0.83 * _SIZE))
    path.addText(QPointF(), font, letter)
    return QTransform.fromScale(1, -1).map(path)
