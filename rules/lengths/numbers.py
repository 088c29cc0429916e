"""Numbers as people type them, in digits or English words, read exactly and never evaluated."""

import re
import unicodedata
from fractions import Fraction

from rules.messages import Numeral, _, either
from rules.refusal import Refusal

MAX_TYPED = 300
# Far outside any length, and small enough that raising ten to it costs nothing.
_MAX_EXPONENT = 400

_ONES = "zero one two three four five six seven eight nine"
_TEENS = "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_WORDS = (
    {word: value for value, word in enumerate(f"{_ONES} {_TEENS}".split())}
    | {word: 10 * value for value, word in enumerate(_TENS.split(), 2)}
    | {"a": 1, "an": 1, "nought": 0, "fourty": 40}
)
_SCALES = {"couple": 2, "dozen": 12, "hundred": 100, "k": 10**3, "thousand": 10**3} | {
    f"{prefix}illion": 1000**power for power, prefix in enumerate(("m", "b", "tr", "quadr", "quint"), 2)
}
_PARTS = {"half": 2, "halves": 2} | {
    word + plural: parts
    for word, parts in {
        "third": 3,
        "quarter": 4,
        "fourth": 4,
        "fifth": 5,
        "sixth": 6,
        "seventh": 7,
        "eighth": 8,
        "ninth": 9,
        "tenth": 10,
        "sixteenth": 16,
        "hundredth": 100,
        "thousandth": 1000,
    }.items()
    for plural in ("", "s")
}
_NUMBER_WORDS = {*_WORDS, *_SCALES, *_PARTS, "and", "of", "point"}

_MARKS = str.maketrans(
    dict.fromkeys("‘’‛′ʹʼ`´", "'")
    | dict.fromkeys("“”„‟″ʺ", '"')
    | dict.fromkeys("−‐‑‒–—", "-")
    | {"⁄": "/", "∕": "/", "٫": ".", "٬": ",", "&": " and "}
)
_GROUPED_BY_GAPS = r"""\d{1,3}(?:[ '_]\d{3})+(?![\d/"])(?:[.,]\d+)?"""
_TOKEN = re.compile(rf"\d+/\d+|(?:{_GROUPED_BY_GAPS}|\.?\d+(?:[.,]\d+)*)(?:e[+-]?\d+)?|[^\W\d_]+|\S")


class UnclearNumeral(Refusal):
    """A numeral such as 1.500, whose point may mark thousands or decimals. Each of its `readings` has one value."""

    def __init__(self, digits: str) -> None:
        decimal = digits.rstrip("0").rstrip(".") if digits.endswith("0") else f"{digits}0"
        self.digits, self.readings = digits, (digits.replace(".", ""), decimal)
        super().__init__(
            _(
                "“{digits}” reads two ways. Type {names}, whichever you mean.",
                digits=digits,
                names=either([Numeral(each) for each in self.readings]),
            )
        )


def tokens(typed: str) -> list[str]:
    """Split typed text into numerals, lower-case words and single marks."""
    if len(typed) > MAX_TYPED:
        raise Refusal(_("That amount is {n} characters long. Shorten it to {most}.", n=len(typed), most=MAX_TYPED))
    # NFKC alone would turn 1½ into 11/2, and 10³ into 103.
    text = re.sub("[¼-¾⅐-⅞]|[⁰¹²³⁴-⁹]+⁄", r" \g<0>", typed)
    text = re.sub("(?<![⁻⁰¹²³⁴-⁹])[⁻⁰¹²³⁴-⁹]++(?!⁄)", r"^\g<0>", text)
    text = unicodedata.normalize("NFKC", text.translate(_MARKS)).translate(_MARKS).casefold()
    text = "".join(str(unicodedata.decimal(c, c)) for c in text if unicodedata.category(c) not in ("Cf", "Cs"))
    text = " ".join(text.replace("''", '"').split())
    text = re.sub(r" ?/ ?", "/", text)
    text = re.sub(r"(?<=\d) ?[x×*] ?10\^(?=[+-]?\d)", "e", text)
    text = re.sub(r"(?<![\d.,^])10\^(?=[+-]?\d)", "1e", text)
    # A hyphen that only joins: twenty-five, 10-foot, 5'-6", 1-1/2.
    text = re.sub(r"(?<=[a-z])-(?=[a-z])|(?<=\d)-(?=[a-z]|\d+/\d)|(?<=')-", " ", text)
    text = re.sub(r"(?<![a-z])([a-z])\.(?=[a-z]\b)", r"\1", text)  # A.U.
    text = re.sub(r"(?<=[a-z])\.|(?<=\d)\.(?= ?[a-z])", " ", text)
    return _TOKEN.findall(text.rstrip(".! "))


def is_numeric(token: str) -> bool:
    """Say whether a token can be part of a number."""
    return token in _NUMBER_WORDS or token[-1].isdecimal()


def is_number(token: str) -> bool:
    """Say whether a token has a value wherever it stands, which "a" and "of" have not."""
    return is_numeric(token) and token not in ("a", "an", "and", "of", "point")


def is_part(words: list[str]) -> bool:
    """Say whether the tokens end in a fraction, as "a half" and "3/4" do."""
    return bool(words) and (words[-1] in _PARTS or "/" in words[-1][1:])


def split_sign(words: list[str]) -> tuple[int, list[str]]:
    """Take a leading plus or minus off the tokens."""
    sign = {"+": 1, "plus": 1, "-": -1, "minus": -1, "negative": -1}.get(words[0]) if words else None
    return (sign, words[1:]) if sign else (1, words)


def without_article(words: list[str]) -> list[str]:
    """Take off a leading "a" that counts nothing, as in "a 1/2 mile" or "a ten foot gap"."""
    counts_nothing = words[:1] == ["a"] and words[1:] and (words[1] in _WORDS or words[1][-1].isdecimal())
    return words[1:] if counts_nothing else words


def read_number(words: list[str]) -> Fraction | None:
    """Return the unsigned number that the tokens spell, if they spell one.

    A numeral that is plainly meant as one but has no single value, such as 1.000 or 1/0, is refused.
    """
    words = [word for word in words if word != "of"]
    if not words or not all(map(is_numeric, words)):
        return None
    if words[-1] in ("a", "an") and is_part(words[:-1]):  # half a
        words = words[:-1]
    if is_part(words):
        return _mixed(words)
    if words[-1] in _SCALES and ("point" in words or any(is_part([word]) for word in words)):  # half a million
        count = read_number(words[:-1])
        return None if count is None else count * _SCALES[words[-1]]
    if "point" in words:
        return _spoken_decimal(words)
    return _cardinal(words)


def _mixed(words: list[str]) -> Fraction | None:
    """Read a fraction, with or without a whole number before it."""
    *before, last = words
    if "and" in before:
        joint = len(before) - 1 - before[::-1].index("and")
        whole, count = before[:joint], before[joint + 1 :]
    else:
        whole, count = ([], before) if last in _PARTS else (before, [])
    top, bottom = (1, _PARTS[last]) if last in _PARTS else map(int, last.split("/"))
    if bottom == 0:
        raise Refusal(_("“{last}” divides by zero. Type a plain number, such as 1/2 or 16.", last=last))
    wholes = _cardinal(whole) if whole else Fraction(0)
    counted = _cardinal(count) if count else Fraction(1)
    if wholes is None or counted is None:
        return None
    # "A million and a half" is half a million more, but "a hundred and a half" is 100.5.
    of = _SCALES.get(whole[-1], 1) if whole and whole[-1] != "hundred" else 1
    return wholes + counted * Fraction(top, bottom) * of


def _spoken_decimal(words: list[str]) -> Fraction | None:
    point = words.index("point")
    whole = _cardinal(words[:point]) if point else Fraction(0)
    after = words[point + 1 :]
    together = _cardinal(after) if after[1:] and after[0] in _TENS.split() else None  # point twenty five
    digits = str(together or "".join(str(_WORDS.get(word, word)) for word in after))
    return whole + Fraction(f"0.{digits}") if whole is not None and digits.isdecimal() else None


def _cardinal(words: list[str]) -> Fraction | None:
    """Read a count around its greatest scale: (two hundred) thousand and (six)."""
    scales = [_SCALES.get(word, 0) for word in words]
    if scale := max(scales, default=0):
        at = scales.index(scale)
        rest = words[at + 1 :]
        count = _cardinal(words[:at]) if at else Fraction(1)
        extra = _cardinal(rest[rest[0] == "and" :]) if rest else Fraction(0)
        return count * scale + extra if count is not None and extra is not None and extra < scale else None
    match words:
        case [word] if word in _WORDS:
            return Fraction(_WORDS[word])
        case [word] if word[-1].isdecimal():
            return _numeral(word)
        case [tens, ones] | [tens, "and", ones] if tens in _WORDS and _WORDS[tens] >= 20 and ones in _ONES.split()[1:]:
            return Fraction(_WORDS[tens] + _WORDS[ones])
    return None


def _numeral(token: str) -> Fraction | None:
    digits, _e, exponent = token.partition("e")
    if re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", digits) and not exponent:
        raise UnclearNumeral(digits)
    if re.fullmatch(_GROUPED_BY_GAPS, digits):
        digits = re.sub("[ '_]", "", digits).replace(",", ".")
    elif re.fullmatch(r"[1-9]\d{0,2}((,\d{3})*|(,\d\d)*),\d{3}(\.\d+)?", digits):  # 1,000.5 and India's 1,00,000
        digits = digits.replace(",", "")
    elif re.fullmatch(r"[1-9]\d{0,2}(\.\d{3})+(\.\d{3}|,\d+)|\d+,\d+", digits):  # 1.000.000, 1.000,5 and 1,5
        digits = digits.replace(".", "").replace(",", ".")
    if not re.fullmatch(r"\d*\.?\d+", digits):
        return None
    power = int(exponent or 0)
    if abs(power) > _MAX_EXPONENT:
        raise Refusal(
            _(
                "That number is too large. Type one nearer to everyday sizes."
                if power > 0
                else "That number is too small. Type one nearer to everyday sizes."
            )
        )
    return Fraction(digits) * Fraction(10) ** power
