import pytest

from tests.imports.saving import SAVINGS, as_workbook
from tournament.imports.payouts.reader import ANY_FIELD, read_payouts
from tournament.imports.sheet.report import Unreadable

LADDER = [["From place", "To place", "Prize"], ["1", "1", "€2,400.50"], ["2", "2", "€1,100"], ["3", "4", "€450"]]
HOUSE = [["Place", "2-9", "10-27", "28+"], ["1st", "65%", "50%", "45.5%"], ["2nd", "35%", "30%", "24.5%"]]
HOUSE += [["3rd", "", "20%", "15%"], ["4th", "", "", "15%"]]
SHARES = [(9, [650_000, 350_000]), (27, [500_000, 300_000, 200_000]), (ANY_FIELD, [455_000, 245_000, 150_000, 150_000])]


@pytest.mark.parametrize("saving", SAVINGS)
def test_however_prizes_are_saved(saving):
    found = read_payouts(SAVINGS[saving](LADDER), digits=2)
    assert (found.prizes, found.house_table, found.warnings) == ([240_050, 110_000, 45_000, 45_000], [], [])


@pytest.mark.parametrize("saving", SAVINGS)
def test_however_a_house_table_is_saved(saving):
    found = read_payouts(SAVINGS[saving](HOUSE), digits=2)
    assert (found.prizes, found.house_table, found.warnings) == ([], SHARES, [])


@pytest.mark.parametrize(
    "text",
    [
        "1st $1,200\n2nd $700\n3rd-4th $300",
        "Platz;Gewinn\n1.;1.200,00 €\n2.;700,-\n3–4;300",
        "Place,%,Prize\n1,48%,1.2K\n2,28%,700\n3 to 4,12%,300 each\nTotal,100%,2500",
        "Place,Prize,Place,Prize\n1,1200,3,300\n2,700,4,300",
        "Place,Players,Prize,Total\n1,1,1200,1200\n2,1,700,700\n3-4,2,300,600",
        "Place,Prize\n3-4,300\n2,700\n1,1200",
    ],
)
def test_ways_of_writing_prizes(text):
    found = read_payouts(text, digits=0)
    assert (found.prizes, found.warnings) == ([1_200, 700, 300, 300], [])


def test_an_empty_first_column_and_no_headings():
    assert read_payouts(";1;1200\n;2;700", digits=0).prizes == [1_200, 700]


@pytest.mark.parametrize(
    "text",
    [
        "Entries;1st;2nd;3rd;4th\n2-9;65;35\n10-27;50;30;20\n28+;45,5;24,5;15;15",
        "Place 2-9 10-27 28+\n1 65% 50% 45.5%\n2 35% 30% 24.5%\n3 20% 15%\n4 15%",
        "Place,2-9,10-27,28+\n1,0.65,0.5,0.455\n2,0.35,0.3,0.245\n3,,0.2,0.15\n4,,,0.15",
    ],
)
def test_ways_of_writing_shares(text):
    assert read_payouts(text, digits=2).house_table == SHARES


def test_percentages_that_are_only_a_format():
    def per_cent(book):
        book.active["B2"].number_format = book.active["B3"].number_format = "0.0%"

    data = as_workbook([["Place", "Payout"], [1, 0.625], [2, 0.375]], per_cent)
    assert read_payouts(data, digits=2).house_table == [(ANY_FIELD, [625_000, 375_000])]


def test_bare_figures_can_be_chosen_as_percentages():
    text = "Place,Payout\n1,70\n2,30"
    assert "add up like percentages" in read_payouts(text, digits=2).warnings[0]
    assert read_payouts(text, digits=2, columns=["place", "share"]).house_table == [(ANY_FIELD, [700_000, 300_000])]


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("Place,2-9,10-27\n1,65%,50%\n2,35%,49%", "Row 1: The shares for “10-27” add up to 99%, not 100%."),
        ("Place,2-9,12-27\n1,65%,60%\n2,35%,40%", "“12-27” was read as starting at 10 entries"),
        ("Place,Prize\n1,500\n2,300\nTotal,900", "Row 4: The total is 900, but the prizes add up to 800.00."),
        ("Place,Prize\n1,300\n2,500", "Row 3: Place 2 is paid more"),
        ("Place,Prize\n1,5000\n2,30", "Row 3: Place 2 is paid under a tenth"),
        ("Place,Prize\n1,33.3333", "Row 2: “33.3333” was rounded to 33.33."),
        ("Place,Prize (in thousands)\n1,5", "not multiplied"),
        ("500\n300", "No column of places"),
    ],
)
def test_doubts_are_told(text, warning):
    assert warning in " ".join(read_payouts(text, digits=2).warnings)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Place,Prize\n1,500\n3,200", "Row 3: Nothing is given for place 2"),
        ("Place,Prize\n1-2,500\n2-3,200", "Row 3: Place 2 is paid twice"),
        ("Place,Prize\n1,500\n2,Seat + 200", "Row 3: .* is not an amount of money"),
        ("Place,Prize\n1,500\n2,-300", "Row 3: .* is not an amount of money"),
        ("Place,Prize\n1,500\n2-Mar,200", "Row 3: .* is not a place"),
        ("Place,Prize\n1,1,500", "Row 2: There are more cells"),
        ("Place,2-9,10-27\n1,$70,$50\n2,$30,$50", "Row 2: .* is not a percentage"),
    ],
)
def test_refusals(text, cause):
    with pytest.raises(Unreadable, match=cause) as refusal:
        read_payouts(text, digits=2)
    assert refusal.value.code == "unclear"


def test_a_column_with_no_heading_is_not_quoted_as_nothing():
    assert read_payouts("1st 50%\n2nd 30%", digits=2).warnings == ["Row 1: The shares add up to 80%, not 100%."]
    assert read_payouts("Place,2-9,\n1st,100%,50%\n", digits=2).warnings == [
        "Row 1: Column 3 has no heading, and was left out."
    ]
    with pytest.raises(Unreadable, match="Some shares do not say how many entries"):
        read_payouts("1st,50%,60%\n2nd,50%,40%", digits=2)
