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
    found = read_payouts(SAVINGS[saving](LADDER), digits=2, currency="EUR")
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
        "Classement;Gains\n1er;1 200 €\n2ème;700 euros\n3e à 4e;300 €",
        "Puesto;Premio\n1.º;1.200\n2°;700\n3º al 4º;300",
        "Colocação;Prêmio\n1º lugar;R$ 1.200,00\n2º lugar;R$ 700,00\n3º a 4º;R$ 300,00",
        "1. Platz 1.200 €\n2. Platz 700 €\n3 bis 4 300 €",
        "Finish,Prize\nWinner,$1200 (48%)\nRunner-up,$700 (28%)\n3rd-4th,$300 (12%)",
        "Place,Prize\n1.00000E+00,1.20000E+03\n2E+00,7.00000E+02\n3-4,3.00000E+02",
        "Place,Prize\n3-4,300\n2,700\n1,1200",
    ],
)
def test_ways_of_writing_prizes(text):
    found = read_payouts(text, digits=0, currency="EUR" if "€" in text else "BRL" if "R$" in text else "USD")
    assert (found.prizes, found.warnings) == ([1_200, 700, 300, 300], [])


def test_an_empty_first_column_and_no_headings():
    assert read_payouts(";1;1200\n;2;700", digits=0).prizes == [1_200, 700]


@pytest.mark.parametrize(
    "text",
    [
        "Entries;1st;2nd;3rd;4th\n2-9;65;35\n10-27;50;30;20\n28+;45,5;24,5;15;15",
        "Place 2-9 10-27 28+\n1 65% 50% 45.5%\n2 35% 30% 24.5%\n3 20% 15%\n4 15%",
        "Place Fewer than 10 players 10-27 players 28 or more\n1 65% 50% 45.5%\n2 35% 30% 24.5%\n3 20% 15%\n4 15%",
        "Place,2-9,10-27\n1,65%,50%\n2,35%,30%\n3,,20%\n\nPlace,28+\n1,45.5%\n2,24.5%\n3-4,15%",
        "Place;Less than;10-27;28+\n;10 Players;Players;Players\n1;65;50;45.5\n2;35;30;24.5\n3;;20;15\n4;;;15",
        ";Less than;10-27;28+\nPlace;10 Players;Players;Players\n1;65;50;45.5\n2;35;30;24.5\n3;;20;15\n4;;;15",
        "Players,1st %,2nd %,3rd %,4th %\n2-9,65,35\n10-27,50,30,20\n28+,45.5,24.5,15,15",
        "Joueurs;1er;2e;3e;4e\nmoins de 10;65 %;35 %\n10 à 27;50 %;30 %;20 %\nplus de 27;45,5 %;24,5 %;15 %;15 %",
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
        ("Place,Prize\n1,500\n2,300\n\nTurbo\nPlace,Prize\n1,90\n2,40", "Row 7: The places start again"),
        ("Place,2-5,6-11\n1,80,80\n2,,30", "If they are money, choose"),
        ("Place,2-9,10+\n1,60%\n2,40%", "Row 1: “10+” has no shares"),
        ("Place,Prize\n1,€500\n2,€300", "given in €, and were read as USD without converting"),
        ("Place,Prize (GBP)\n1,500\n2,300", "given in GBP, and were read as USD"),
        ("Place,2-9,10+\n1,A$80,A$90", "given in A$, and were read as USD"),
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
        ("Place,10ish,20+\n1,70%,60%\n2,30%,40%", "Row 1: “10ish” is not a number of entries"),
        ("Place,Prize\n1,€900 (£780)", "Row 2: .* has two amounts. Keep only the one in USD"),
        ("Place,Prize\n1,$900 ($100 bounty)", "Row 2: .* is not an amount of money"),
        ("Size;1st;2nd\n2-9;70%;30%\n10+;60%;40%", "Row 1: “1st” is a place. .* choose “Entries”"),
        ("Place,Prize\n1,1,500", "Row 2: There are more cells"),
        ("Place,2-9,10-27\n1,70%,$50\n2,30%,50%", "Row 2: .* is not a percentage"),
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


@pytest.mark.parametrize(
    "sizes",
    [
        "Less than 16 Players;16-30 Players;More than 30 Players",
        "<16;16 to 30;>30",
        "15 or fewer;between 16 and 30;31 and above",
        "2+;16+;31+",
        "bis 15 Spieler;16 bis 30 Spieler;ab 31 Spieler",
        "menos de 16;de 16 a 30 jugadores;31 o más",
        "até 15;16 a 30;acima de 30 jogadores",
        "jusqu’à 15;16 à 30;31 et plus",
    ],
)
def test_ways_of_writing_field_sizes(sizes):
    found = read_payouts(f"Place;{sizes}\n1;100%;70%;60%\n2;;30%;40%", digits=2)
    assert ([most for most, _shares in found.house_table], found.warnings) == ([15, 30, ANY_FIELD], [])


@pytest.mark.parametrize("heading", ["% Payout", "Percent of the pool", "Payout (%)", "Anteil", "Porcentaje"])
def test_headings_of_percentages(heading):
    found = read_payouts(f"Place\t{heading}\n1\t60\n2\t40\n3\t-", digits=2)
    assert found.house_table == [(ANY_FIELD, [600_000, 400_000])]


@pytest.mark.parametrize(
    "text",
    [
        "Place,3-7,8+\n1st,$120,$150\n2nd,,$60",
        "Players,1st,2nd\n3-7,120\n8+,150,60",
        "Place 3-7 8+\n1 €120 €150\n2 €60",
    ],
)
def test_fixed_cash_by_field_size(text):
    found = read_payouts(text, digits=0)
    assert (found.prizes, found.house_table, found.prizes_by_field) == ([], [], [(7, [120]), (ANY_FIELD, [150, 60])])


@pytest.mark.parametrize(("currency", "prizes"), [("AUD", [900, 450]), ("USD", [600, 300])])
@pytest.mark.parametrize(
    "text",
    ["Place\tPrize\n1\tA$900 ($600)\n2\tA$450 (~$300)", "1st Ida Holm A$900 (US$600)\n2nd Max Roy A$450 (US$300)"],
)
def test_of_two_currencies_the_events_is_read(text, currency, prizes):
    found = read_payouts(text, digits=0, currency=currency)
    assert found.prizes == prizes
    assert "two currencies" in found.warnings[0]


@pytest.mark.parametrize(
    ("currency", "sign"), [("CAD", "$"), ("CAD", "C$"), ("SEK", "kr "), ("CHF", "CHF "), ("BBD", "$")]
)
def test_the_events_own_sign_gets_no_warning(currency, sign):
    assert read_payouts(f"Place\tWon\n1\t{sign}500 each", digits=2, currency=currency).warnings == []
