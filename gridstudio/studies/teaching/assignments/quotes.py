"""What a page's prose says of its settings, so that no variant makes it false.

A number that is plainly a setting, as in "γ = 0.9" or "pays +10", is rewritten for each student.
Any other doubtful number or word keeps what it may refer to as the lesson has it.
"""

import re
from collections.abc import Iterator, Mapping
from decimal import Decimal
from typing import NamedTuple

from gridstudio.studies.teaching.assignments.changes import Changes
from gridstudio.studies.teaching.lesson import Page

CELL = re.compile(r"[(（\[]\s*(\d+)\s*[,，]\s*(\d+)\s*[)）\]]")
_NO_NUMBERS = re.compile(rf"{CELL.pattern}|[_^](?:\{{[^{{}}]*\}}|\w)|\{{[a-z][a-z0-9_]+\}}")
_NUMBER = re.compile(r"(?<![A-Za-z\d.])(\d+(?:,\d{3}(?!\d))*(?:\.\d+)?|\.\d+)(\s?[%％])?")
_IS = r"[\s$*]*(?:[=＝:：为是取]|is|of|at|equals|(?<=[子率长]))[\s$*]*\Z"
_SIGN = r"[\s$*]*[-+−–]?\Z"
# By role, the words that come before such a number. The first that fits decides.
_BEFORE = {
    "label": r"(?:\b(?:exercise|example|figure|fig\.|equation|eq\.|table|week|lecture|homework"
    r"|problem|part|task|lesson|question|chapter|section)|§|习题|练习|作业|问题|[图例])\s*\Z",
    "gamma": rf"(?:γ|gamma|discount(?: factor| rate)?|折扣(?:因子|率)?){_IS}|discount(?:ed)? by \Z",
    "alpha": rf"(?:α|alpha|learning rate|step size|学习率|步长){_IS}",
    "chance": r"(?:(?:probability|chance|slip)(?:\s+(?:of|is|=))?|概率[为是]?)[\s$*]*\Z",
    "setting": rf"(?:[ελκθτ]|epsilon|lambda|\bn|\bseed|种子){_IS}",
    "reward": r"(?:\b(?:pays?|paid|paying|costs?|earns?|loses?"
    r"|(?:rewards?|penalty)(?:\s+(?:of|is|are|=))?)"
    rf"|\bR\s*=|(?<![值懂记觉])得到?|(?<!折)扣|罚[为是]?|代价[为是]|奖励(?:依次|分别|都)?[为是]?){_SIGN}",
    "other": rf"(?:(?:worth|values?|returns?|价值|回报)[^.,;，。；]{{0,12}}|=){_SIGN}",
    "signed": r"(?<![\w)\]] )(?<![A-Za-z\d)\]])[-+−]\Z|[a-z\u2e80-\u9fff] [-+−]\Z",
    "count": r"(?:\b(?:episode|step|sweep|page|row|column)s?"
    r"(?:\s+\d+\s+(?:to|and))?|第|\d\s*[×x])\s*\Z",
}
_ROLES = {role: re.compile(pattern, re.IGNORECASE) for role, pattern in _BEFORE.items()}
_CHANCE_AFTER = re.compile(r"[\s$*]*的?概率")
_COUNT_AFTER = re.compile(
    r"[\s*]*(?:(?:steps?|moves?|episodes?|sweeps?|updates?|runs?|seeds?|times|states?|cells?"
    r"|rows?|columns?|actions?|simulations?|decimals?|places?)\b|[×x]\s*\d|[步个次轮位格行列]|回合)",
    re.IGNORECASE,
)
_SPELT = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
# "Problem 2" is a label by the word before it. These are labels by their form.
_LABEL = re.compile(
    r"^[ \t>*]*\d{1,2}(?:[.)]\**\s|[、）])|[(（\[]\d+ ?(?:points?|pts|marks?|分)[)）\]]"
    r"|第\s*\d+\s*[题周章节课讲]",
    re.IGNORECASE | re.MULTILINE,
)
_CLAUSE_END = re.compile(r"[.,;:](?!\d)|[，。；：\n]")
# After these words comes a sum of rewards, even if one reward has its size.
_SUM = re.compile(
    r"\b(?:total|altogether|in all)\b|共|累计|合计"
    rf"|\b(?:[2-9]|\d\d+|{'|'.join(_SPELT[1:])}) (?:steps|moves) \w+{_SIGN}"
    rf"|(?<!第)(?:[2-9两二三四五六七八九十]|\d\d)\s*步\w{{0,3}}{_SIGN}",
    re.IGNORECASE,
)
_RATIO = re.compile(
    r"\b(?:twice|times|half) (?:as|what|that|the|its|more|less)\b|\bas (?:much|large|big) as"
    r"|\b(?:double|triple|outweigh|cancel)|倍|抵消",
    re.IGNORECASE,
)
_REWARD_WORDS = re.compile(r"\b(?:pa[yi]|cost|reward|penalt|bonus)|奖|罚|代价", re.IGNORECASE)
_HORIZON = re.compile(r"\bhorizon|[一二三四五六七八九\d]折", re.IGNORECASE)
_SIGN_WORDS = re.compile(
    r"\b(?:positive|negative)\b|[为是]?[正负][的数值]|[为是][正负]", re.IGNORECASE
)
_AMOUNT = r"(?:pays?|costs?|loses?|earns?|gives?|worth|reward of)\s+(?:minus |plus |a )?"
_WORDS = {
    0.5: r"\bhal[fv]|一半|减半|二分之一",
    0.25: r"\bquarter|四分之一",
    0.2: r"\bfifth of|in five\b|五分之一",
    0.1: r"\btenth|in ten\b|十分之一",
    20.0: rf"{_AMOUNT}twenty|二十分",
    100.0: rf"{_AMOUNT}(?:one )?hundred|一百分",
    **{
        float(number): rf"{_AMOUNT}{word}\b(?!\W+reward)|[得扣]负?[{chinese}]分"
        for number, (word, chinese) in enumerate(
            zip(_SPELT, ["一", "二两", *"三四五六七八九十"], strict=True), 1
        )
    },
}
_WORDS[1.0] += r"|(?:minus|negative)(?: of)? the \w* ?number of|步数的相反数"
_LAYOUT_WORDS = re.compile(
    r"\b(?:left|right|up|down|upper|lower|top|bottom|north|south|east|west|walls?|corners?|edges?"
    r"|beside|next to|neighbou?rs?|adjacent|away|near(?:er|est)?|far|middle|cent(?:re|er)|route"
    r"|path|way|corridor|maze|rooms?|gap|shortcut|cliff|empty|open|straight|symmetr\w+|shape"
    rf"|(?:{'|'.join(_SPELT)}) (?:steps|moves|cells|states))\b"
    r"|[左右墙]|向[上下]|[上下][方面]|角落|边界|旁|相邻|路线|路径|走廊|迷宫|房间|捷径|悬崖|图形",
    re.IGNORECASE,
)
_NARRATION = re.compile(
    r"→|->|\\to\b|\b(?:first|second|third|next|last|will)\b|第[一二三]|下一|将", re.IGNORECASE
)
_SEED = re.compile(r"\bseeds?\b|种子", re.IGNORECASE)
_PRECISION = re.compile(r"decimal|\bplaces\b|whole number|integer|小数|整数", re.IGNORECASE)
_SLIPPERY = re.compile(r"(?:times?|one) in \w+|[一二三四五六七八九]成", re.IGNORECASE)

Setting = tuple[str, float]  # a role, and the size that the lesson gives it


class Quote(NamedTuple):
    """A number in a text, without its sign."""

    span: tuple[int, int]
    size: float
    role: str  # gamma, alpha, chance, reward; another "setting"; count, sum, word or other


def quotes_in(words: str) -> Iterator[Quote]:
    masked = _NO_NUMBERS.sub(lambda found: "□" * len(found[0]), words)
    masked = _LABEL.sub(lambda found: "□" * len(found[0]), masked)
    for found in _NUMBER.finditer(masked):
        size = float(Decimal(found[1].replace(",", "")) / (100 if found[2] else 1))
        before = masked[max(found.start() - 40, 0) : found.start()]
        role = next((role for role, rule in _ROLES.items() if rule.search(before)), "other")
        if role == "label":
            continue
        if role in ("signed", "reward") and _SUM.search(_CLAUSE_END.split(before)[-1]):
            role = "sum"
        elif role == "signed":
            # A bare −1 is as likely to be a value as a reward.
            role = "other" if size == 1 else "reward"
        if _CHANCE_AFTER.match(masked, found.end()):
            role = "chance"
        elif _COUNT_AFTER.match(masked, found.end()):
            role = "count"
        yield Quote(found.span(), size, "other" if found[2] else role)
    for size, pattern in _WORDS.items():
        if spelt := re.search(pattern, words, re.IGNORECASE):
            yield Quote(spelt.span(), size, "word")


def describes_layout(words: str) -> bool:
    return bool(_LAYOUT_WORDS.search(words))


def compares_rewards(words: str) -> bool:
    """Whether it may say how one reward stands to another, as in "pays twice as much"."""
    sentences = re.split(r"[.?!](?!\d)|[。？！]", words)
    return any(_RATIO.search(each) and _REWARD_WORDS.search(each) for each in sentences)


def implies_discount(words: str) -> bool:
    return bool(_HORIZON.search(words))


def names_sign(words: str) -> bool:
    return bool(_SIGN_WORDS.search(words))


def narrates(words: str) -> bool:
    """Whether it may tell what a run does, move by move."""
    return bool(_NARRATION.search(words))


def names_seed(words: str) -> bool:
    return bool(_SEED.search(words))


def names_precision(words: str) -> bool:
    return bool(_PRECISION.search(words))


def spells_odds(words: str) -> bool:
    return bool(_SLIPPERY.search(words))


def slip_chances(slip: float) -> list[float]:
    """Return the chances that a text may quote for a slip: of it, of none, and of each side."""
    exact = Decimal(repr(slip))
    return [slip, float(1 - exact), float(exact / 2)]


def replacements(page: Page, changes: Changes) -> dict[Setting, float]:
    """Return the new size of each setting that `changes` makes to the lesson's page."""
    new: dict[Setting, float] = {("reward", old): size for old, size in changes.rewards}
    if changes.gamma is not None:
        new["gamma", page.world.gamma] = changes.gamma
    if changes.alpha is not None:
        new["alpha", float(page.learners[0].parameters["alpha"] or 0)] = changes.alpha
    if changes.slip is not None:
        pairs = zip(slip_chances(page.world.rules.slip), slip_chances(changes.slip), strict=True)
        new |= {("chance", old): size for old, size in pairs}
    return new


def reworded(words: str, new: Mapping[Setting, float]) -> str:
    """Return a text that quotes the new settings in place of the old."""
    for (start, end), size, role in sorted(quotes_in(words) if new else (), reverse=True):
        if (role, size) in new:
            words = f"{words[:start]}{Decimal(repr(new[role, size])).normalize():f}{words[end:]}"
    return words


def survives(words: str, page: Page, changes: Changes) -> bool:
    """Whether a hint or an explanation, once reworded, is sure to be true of a variant."""
    if changes == Changes():
        return True
    if (changes.layout and describes_layout(words)) or (changes.seed and narrates(words)):
        return False
    if changes.rewards and compares_rewards(words):
        return False
    if changes.gamma is not None and implies_discount(words):
        return False
    new = replacements(page, changes)
    return all(
        not size or (role, size) in new or role in ("gamma", "alpha", "setting", "count")
        for _, size, role in quotes_in(words)
    )
