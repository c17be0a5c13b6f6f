"""The closing report is the same on every computer for Latin, Greek and Cyrillic names."""

import re
import unicodedata

import pytest
from babel import Locale, localedata

from tests.support.paper import report, words_in
from tests.support.processes import missing
from tournament.exports import fonts
from tournament.exports.pdf import Section, draw
from tournament.site import static_files
from tournament.wording.amounts import Currency, money

NAMES = [
    *("Håkan Öberg", "Łukasz Żółć", "Nguyễn Thị Hường", "Şükrü Çağlı", "Þórður O’Néill"),
    *("Γιώργος Παπαδόπουλος", "Дмитрий Иванов", "Їжак Ґалаґан", "Ђорђе Љубић", "Әлихан Құнанбай"),
]
CHINESE, HEBREW = "王小明", "כהן"


@pytest.fixture
def bare(monkeypatch):
    """Takes the computer's own fonts away."""
    monkeypatch.setattr(fonts, "_installed", list)


def listing(*texts):
    return draw("Friday", "Closing report", [Section("Prizes", (100,), [[text] for text in texts])])


def undated(pdf):
    return re.sub(rb"/CreationDate \(.*?\)|/ID \[.*?\]", b"", pdf)


def test_a_computer_with_no_fonts_prints_every_name(api, bare):
    event = api.create("Κύπελλο Москвы", buy_in=10_000, currency="UAH")
    event.register(*NAMES)
    for receipt in range(1, len(NAMES) + 1):
        event.do("void", receipt=receipt, reason="Left")
    text = report(event)
    assert [name for name in ["Κύπελλο Москвы", *NAMES] if name not in text] == []
    assert "?" not in text


def test_the_computers_fonts_change_nothing_in_the_file(request):
    with_fonts = listing(*NAMES, "-1 250 ₽")
    request.getfixturevalue("bare")
    assert undated(listing(*NAMES, "-1 250 ₽")) == undated(with_fonts)


def test_a_refund_keeps_its_sign_and_currency_wherever_these_scripts_are_written(bare):
    locales = [name for name in localedata.locale_identifiers() if re.fullmatch(r"[a-z]{2}_[A-Z]{2}", name)]
    amounts = {
        money(-123_450, Currency(currency, 2), name.replace("_", "-"))
        for name in locales
        if unicodedata.name(Locale.parse(name).months["format"]["wide"][1][0]).startswith(("LATIN", "GREEK", "CYRIL"))
        for currency in ("EUR", "USD", "GBP", "RUB", "UAH", "TRY", "KZT", "VND")
    }
    text = words_in(listing(*amounts))
    assert ("?" in text, "-1 234,50 ₴" in text) == (False, True)


def test_other_scripts_show_as_question_marks_with_a_note_where_the_computer_has_no_font(bare):
    text = words_in(listing(CHINESE, "Дмитрий"))
    assert ("??? Дмитрий" in text, "has no font for some letters" in text) == (True, True)


def test_other_scripts_come_from_the_computers_fonts():
    if fonts.covering(set(HEBREW))[1]:
        missing("A font with Hebrew")
    text = words_in(listing(HEBREW, "Дмитрий"))
    assert (set(HEBREW) <= set(text), "Дмитрий" in text, "?" in text) == (True, True, False)


def test_the_font_lies_in_the_package_with_its_licence_and_is_not_served():
    assert "SIL OPEN FONT LICENSE Version 1.1" in fonts.BUNDLED.with_name("OFL.txt").read_text()
    assert [address for address in static_files.FILES if address.endswith(".ttf")] == []
