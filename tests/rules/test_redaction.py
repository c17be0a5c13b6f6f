import pytest

from rules.names import follow_the_name
from rules.redaction import Redaction


@pytest.mark.parametrize(
    ("name", "text", "left"),
    [
        ("Ana Ruiz", "ANA  RUIZ, and Ruiz, Ana", "X, and X"),
        ("Ana Ruiz", "Ana Ruiz's stack", "X's stack"),
        ("Ana Ruiz", "Juana Ruiz and Ana Ruizo", "Juana Ruiz and Ana Ruizo"),
        ("Will", "Will will pay", "X will pay"),
        ("王小明", "请王小明到前台", "请X到前台"),
        ("Иван Петров", "ИВАН ПЕТРОВ выбыл", "X выбыл"),
        ("A.J. (Ace)", "A.J. (Ace) and AxJx (Ace)", "X and AxJx (Ace)"),
        (",", "One, two", "One, two"),
    ],
)
def test_a_name_goes_however_it_is_typed_and_other_words_stay(name, text, left):
    assert Redaction([name], [], "X").of(text, about_them=False) == left


def test_a_hint_goes_only_from_text_about_them_and_a_longer_name_is_spared():
    redaction = Redaction(["Ana Ruiz"], ["Ruiz"], "X")
    assert [redaction.of("Ruiz left", about_them=theirs) for theirs in (False, True)] == ["Ruiz left", "X left"]
    assert redaction.of("Ana Ruiz, Ana Ruiz Vega", about_them=True, others=["Ana Ruiz Vega"]) == "X, Ana Ruiz Vega"


@pytest.mark.parametrize(
    ("was", "name", "parts"),
    [
        ("Ana Riuz", "Ana Ruiz", ("Ana", "Ruiz")),
        ("Ana Riuz", "Anna Maria Riuz", ("Anna Maria", "Riuz")),
        ("Ana Riuz", "Anna Ruiz", ("", "")),
        ("Annie", "Ace", ("Ana", "Riuz")),
    ],
)
def test_a_first_and_last_name_follow_a_correction(was, name, parts):
    assert follow_the_name("Ana", "Riuz", was, name) == parts


def test_a_phone_goes_however_it_is_spaced():
    redaction = Redaction(["+34 600 999 888", "(555) 010-0199", "100000"], [], "X")
    for typed in ("+34 600 999 888", "+34600999888", "600-999-888", "600999888", "(555) 010-0199", "555.010.0199"):
        assert redaction.of(f"Call {typed}.", about_them=False) == "Call X."
    assert not redaction.is_in("600 999 8881, or 100 000 chips")
