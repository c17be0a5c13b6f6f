import math
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.leagues.faults import MOST_POINTS
from rules.leagues.formula import BadFormula, NoValue, parse
from rules.leagues.functions import FUNCTIONS
from rules.leagues.syntax import DEEPEST, LONGEST
from rules.leagues.variables import EVENT_NAMES, LOOK_UPS, READERS, Bought, Field, Finish, Offer

FIELD = Field(
    players=20,
    pool=1000,
    places_paid=3,
    buy_ins=Bought(20, 1100, 100),
    rebuys=Bought(6, 330, 30),
    add_ons=Bought(9, 180, 9),
    buy_in=Offer(55, 5, 20_000),
    rebuy=Offer(54, 4, 15_000),
    add_on=Offer(20, 1, 10_000),
)
FINISH = Finish(7, 3, 2.5, Bought(1, 55, 5), Bought(2, 108, 8), Bought(1, 20, 1), 10, 200, 25, 11, 7200, seed=99)


def value(text, finish=FINISH):
    formula = parse(text)
    return formula.value({name: float(READERS[name](FIELD, finish)) for name in formula.names})


@pytest.mark.parametrize(
    ("text", "expected"),
    {
        "1 + 2 * 3 - 4 / 8": 6.5,
        "10 - 3 - 2": 5,
        "24 / 4 / 2": 3,
        "-7 % 3": -1,
        "- -2 * -.5": -1,
        "1e3 + 2.": 1002,
        "(r < 4) + (r <= 3) + (r > 3) + (r >= 4) + (r != 3)": 2,
        "(r = 3) + (r == 3) + (r IS 3)": 3,
        "1 or 0 and 0": 1,
        "1 && 0 || 0": 0,
        "not r = 1": 1,
        "not(0) * 5 + !r": 5,
        "true + true + false": 2,
        "0 and 1 / 0": 0,
        "N - R + NUMBEROFHITS": 19.5,
        "IF (r = 1, 5)": 0,
        "if(nr, 10 / nr, 1 / 0)": 5,
        "switch(r, 1, 10, 3, 30, 99)": 30,
        "switch(r, 1, 10, 99)": 99,
        "switch(r, 1, 10)": 0,
        "lswitch(r, 10, 8, 6, 1)": 6,
        "lswitch(r, 10, 1)": 1,
        "lswitch(0, 10, 1)": 1,
        "round(2.5) + round(-2.5) + round(0.5)": 2,
        "round(1.005, 2)": 1.01,
        "round(1250, -2)": 1300,
        "roundToNearest(371, 50)": 350,
        "roundUpToNearest(371, 25) - roundDownToNearest(371, 25)": 25,
        "roundDownToNearest(0.3, 0.1)": 0.3,
        "log(exp(2)) + ln(8, 2) + log10(1000)": 8,
        "pow(2, 5) + power(9, .5) + sqrt(16) + abs(-1) + ceil(.2) + floor(1.8) + triangle(4)": 52,
        "cos(0) + sin(0) + tan(0) + asin(0) + acos(1) + atan(0)": 1,
        "min(4, 2, 9) + max(4, 2, 9) + sum(1, 2) + product(2, 3) + average(1, 3) + count(7, 7)": 24,
        "oneof(r, 1, 3) + oneof(r, 2)": 1,
        "sum(top(2, 5, 1, 9)) * 100 + sum(bottom(2, 5, 1, 9))": 1406,
        "count(top(0, 1, 2)) + count(top(9, 1, 2))": 2,
        "index(top(2, 5, 1, 9), 0) + index(top(1, 4), 5)": 5,
        "average(setListLength(top(2, 6, 6), 4))": 3,
        'assign("Beaten", n - r)\r\nbeaten + 1': 18,
        "assign('x', 1); if(r = 3, assign('x', 5), assign('x', 7));; x;\n\n": 5,
        'if(r = 1, assign("bonus", 5))\nbonus + 1': 1,
        'assign("n", 5); numberOfPlayers': 5,
        '\n-1;\n-2; if(r, assign("x", 4))\n-x + n': 16,
        "// the club's own\n  # since 2019\nif(r = 3,\n  7,\n  0) +\n  1": 8,
        'assign("nothing", 2); assign("order", 3); assign("island", 4); nothing * order * island': 24,
        'buyinProfileFee("Early") + rebuyProfileRake() + addOnProfileChips() + totalForRake()': 10_198,
    }.items(),
)
def test_a_formula_has_the_value_that_a_club_expects(text, expected):
    assert value(text) == pytest.approx(expected)


def test_every_variable_has_its_meaning():
    expected = {"n": 20, "tnr": 6, "tna": 9, "pp": 1000, "mr": 3, "defaultBuyinFee": 55, "r": 3, "position": 18}
    expected |= {"totalBuyinsAmount": 1100, "totalRebuysAmount": 330, "totalAddOnsAmount": 180, "nh": 2.5, "nr": 2}
    expected |= {"na": 1, "bc": 55, "rc": 108, "ac": 20, "tc": 193, "br": 5, "rr": 8, "ar": 1, "tr": 14, "pw": 200}
    expected |= {"bw": 25, "tw": 225, "t": 32, "m": 1, "ro": 11, "nb": 2.5, "bcc": 10, "finalTable": 1, "inLeague": 1}
    expected |= {"playingTime": 7200}
    assert {name: value(name) for name in EVENT_NAMES} == {name: expected[key] for name, key in EVENT_NAMES.items()}


def test_random_is_the_same_at_every_reading_and_differs_by_player():
    assert 0 <= value("random()") == value("random()") < 1
    assert value("random() - random()") != 0
    assert value("random()") != value("random()", FINISH._replace(seed=100))


@pytest.mark.parametrize(
    ("text", "code", "line", "column", "word"),
    [
        (" \n", "empty", 1, 1, ""),
        ("n - r +", "ends_early", 1, 8, ""),
        ("n +\n    sqrt(r", "never_closed", 2, 9, ""),
        ("10 * sqrt(n / r)\n+ 5", "starts_with_a_sign", 2, 1, "+"),
        ('assign("x", 1)\nx\n// less rebuys\n\n - nr', "starts_with_a_sign", 5, 2, "-"),
        ("n\n* 2", "starts_with_a_sign", 2, 1, "*"),
        ("n - r)", "unexpected", 1, 6, ")"),
        ("2 n", "unexpected", 1, 3, "n"),
        ("n // 2", "unexpected", 1, 4, "/"),
        ("1,5 * n", "unexpected", 1, 2, ","),
        ("r ıs 1", "unexpected", 1, 3, "ıs"),
        ("n.real", "unexpected", 1, 2, "."),
        ("n ^ 2", "no_power_sign", 1, 3, "^"),
        ("n ** 2", "no_power_sign", 1, 3, "*"),
        ("n - place", "unknown_name", 1, 5, "place"),
        ('x + assign("x", 1)', "unknown_name", 1, 1, "x"),
        ("1;\n__import__('os')", "unknown_function", 2, 1, "__import__"),
        ("sum(scores)", "only_in_a_total", 1, 5, "scores"),
        ("1 + pow(2)", "wrong_count", 1, 5, "pow"),
        ("assign(1, 2)", "needs_a_name", 1, 1, "assign"),
        ('sqrt("n")', "misplaced_text", 1, 6, '"n"'),
        ("n * 1e999", "number_too_large", 1, 5, "1e999"),
        ("(" * (DEEPEST + 1) + "1" + ")" * (DEEPEST + 1), "too_deep", 1, DEEPEST + 1, ""),
        ("1+" * LONGEST + "1", "too_long", 1, LONGEST + 1, ""),
    ],
    ids=lambda part: str(part)[:20],
)
def test_a_mistake_is_refused_with_its_position(text, code, line, column, word):
    with pytest.raises(BadFormula) as refused:
        parse(text)
    assert (refused.value.code, refused.value.line, refused.value.column, refused.value.word) == (
        code,
        line,
        column,
        word,
    )


@pytest.mark.parametrize(
    ("text", "hint"),
    {
        "numberOfHit": "numberOfHits",
        "sqr(n)": "sqrt",
        "zebra": "",
        "n \N{MINUS SIGN} r": "-",
        "10 x n": "*",
        "1,5 * n": ".",
        "n, r": "",
    }.items(),
)
def test_a_misspelt_name_or_sign_gets_a_hint(text, hint):
    with pytest.raises(BadFormula) as refused:
        parse(text)
    assert refused.value.hint == hint


@pytest.mark.parametrize("text", ["r", "random()", "buyinProfileFee()"])
def test_a_seasons_formula_knows_nothing_of_one_event(text):
    with pytest.raises(BadFormula, match="not_in_a_total"):
        parse(text, of_season=True)


@pytest.mark.parametrize(
    ("text", "code"),
    {
        "1 / (r - 3)": "division_by_zero",
        "n % 0": "division_by_zero",
        "roundToNearest(n, 0)": "division_by_zero",
        "sqrt(-r)": "undefined",
        "log(0)": "undefined",
        "pow(-8, .5)": "undefined",
        "pow(9, pow(9, 9))": "too_large",
        "pow(9, 300) * pow(9, 300) - pow(9, 300) * pow(9, 300)": "too_large",
        "1e9 + 1": "too_large",
        "top(1, 2) + 1": "list_for_a_number",
        "top(1, 2)": "list_for_a_number",
        "count(setListLength(1, 1e12))": "list_too_long",
        'assign("a", setListLength(1, 400)); count(top(999, a, a))': "list_too_long",
    }.items(),
)
def test_a_formula_without_a_value_says_why(text, code):
    with pytest.raises(NoValue, match=code):
        value(text)


def test_the_deepest_and_the_longest_formulas_have_values():
    assert value("0 or 1 and not 1 = 1 < 1 + 1 * -max(" * DEEPEST + "1" + ")" * DEEPEST) == 1
    assert value("-" * (LONGEST - 2) + "1") == 1
    assert value("1+" * (LONGEST // 2 - 1) + "1") == LONGEST // 2


_WORDS = [*EVENT_NAMES, *FUNCTIONS, *LOOK_UPS, "if", "switch", "lswitch", "assign", "random", '"x"', "x", "and", "not"]
_PIECES = st.sampled_from(_WORDS) | st.sampled_from([*"()(),,;\n+-*/%<=!019.", "1e12"]) | st.text(max_size=2)


def _call(name, arguments):
    return f"{name}({', '.join(arguments)})"


_WELL_FORMED = st.recursive(
    st.sampled_from(["0", "1", "-1", ".5", "400", "1e12", "n", "r", "t"]),
    lambda inner: (
        st.builds(_call, st.sampled_from([*FUNCTIONS, "if", "switch", "lswitch"]), st.lists(inner, max_size=3))
        | st.builds("({} {} {})".format, inner, st.sampled_from([*"+-*/%<=", "and", "or"]), inner)
    ),
    max_leaves=12,
)


@settings(max_examples=400, derandomize=True, deadline=None)
@given(st.lists(_PIECES, max_size=14).map(" ".join) | _WELL_FORMED)
def test_any_text_is_refused_or_gives_a_bounded_number_or_says_why_not(text):
    try:
        with suppress(NoValue):
            assert abs(value(text)) <= MOST_POINTS
    except BadFormula as refused:
        assert 0 <= refused.at <= len(text)  # noqa: PT017


_ARITHMETIC = st.recursive(
    st.integers(1, 9).map(lambda digit: (str(digit), float(digit))),
    lambda inner: st.one_of(
        st.builds(lambda a, b: (f"({a[0]} + {b[0]})", a[1] + b[1]), inner, inner),
        st.builds(lambda a, b, c: (f"({a[0]} - {b[0]} * {c[0]})", a[1] - b[1] * c[1]), inner, inner, inner),
        st.builds(lambda a, b: (f"(-{a[0]} / 4 - {b[0]})", -a[1] / 4 - b[1]), inner, inner),
    ),
    max_leaves=8,
)


@settings(max_examples=100, derandomize=True, deadline=None)
@given(_ARITHMETIC)
def test_arithmetic_agrees_with_pythons(case):
    assert math.isclose(value(case[0]), case[1], abs_tol=1e-9)
