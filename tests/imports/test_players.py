import pytest

from tests.imports.saving import SAVINGS, as_workbook
from tournament.imports.players.reader import Player, read_players
from tournament.imports.sheet.report import Column, Unreadable

LIST = [
    ["First name", "Last name", "Card number", "Table", "Seat", "Chips"],
    ["Åsa", "Lindqvist", "00417", "3", "9", "41,500"],
    ["Noël", "D'Arcy", "90210", "12", "1", "800"],
    ["Inés", "Peña", "", "", "", ""],
]
PLAYERS = [
    Player("Åsa Lindqvist", "00417", 3, 9, 41_500),
    Player("Noël D'Arcy", "90210", 12, 1, 800),
    Player("Inés Peña"),
]


def names(data):
    return [player.name for player in read_players(data).players]


@pytest.mark.parametrize("saving", SAVINGS)
def test_however_a_list_is_saved(saving):
    found = read_players(SAVINGS[saving](LIST))
    assert (found.players, found.warnings) == (PLAYERS, [])


@pytest.mark.parametrize(
    "text",
    [
        "Player,Member #\nAda Moss,007",
        "Surname,Name,Loyalty ID\nMoss,Ada,007",
        "Nickname,First Name,Last Name,ID\nAce,Ada,Moss,007",
        "Nachname;Vorname;Kartennummer\nMoss;Ada;007",
        'Name,Card\n"Moss, Ada",007',
        'Name,Card\nAda Moss,="007"',
        "Name,Card\nAda Moss,'007",
        "Name,Phone,Card\nAda Moss,5550100,007",
        "Name      Card\nAda Moss  007",
        "Ada Moss 007",
        "007,Ada Moss",
        "Nom;Prénom;N° de carte\nMoss;Ada;007",
        "Apellidos;Nombre;Nº de socio\nMoss;Ada;007",
        "Jogador;Cartão\nAda Moss;007",
        "Teilnehmer;Mitgliedsnummer\nAda Moss;007",
    ],
)
def test_names_and_cards(text):
    assert read_players(text).players == [Player("Ada Moss", "007")]


@pytest.mark.parametrize(
    "text",
    [
        "Ada Moss\nBen Okoro\nCy Tan",
        "1. Ada Moss\n2. Ben Okoro\n3. Cy Tan",
        "• Ada Moss\n• Ben Okoro\n• Cy Tan",
        "Ada Moss, Ben Okoro, Cy Tan",
        "Moss, Ada\nOkoro, Ben\nTan, Cy",
        "Name\nAda Moss\nBen Okoro\nCy Tan\nTotal: 3",
    ],
)
def test_names_typed_in_a_message(text):
    assert names(text) == ["Ada Moss", "Ben Okoro", "Cy Tan"]


@pytest.mark.parametrize(
    "text",
    [
        "Name,Table/Seat\nAda Moss,4-2\nBen Okoro,5-7",
        "Name,Seat\nAda Moss,T4 S2\nBen Okoro,Table 5 Seat 7",
        "Spieler;Tisch;Platz\nAda Moss;4;2\nBen Okoro;5;7",
        "Joueur;Table;Place\nAda Moss;4;2\nBen Okoro;5;7",
        "Mesa 4\nAsiento;Jugador\n2;Ada Moss\nMesa 5\n7;Ben Okoro",
        "Table 4\nSeat,Name\n2,Ada Moss\nTable 5\nSeat,Name\n7,Ben Okoro",
    ],
)
def test_seats(text):
    found = read_players(text)
    assert (found.players, found.warnings) == ([Player("Ada Moss", None, 4, 2), Player("Ben Okoro", None, 5, 7)], [])


def test_zeros_that_are_only_a_format():
    def pad(book):
        book.active["B2"].number_format = "000000"

    assert read_players(as_workbook([["Name", "Card"], ["Ada Moss", 417]], pad)).players[0].card == "000417"


@pytest.mark.parametrize(
    ("text", "kept", "warning"),
    [
        ("Name,Card\nAda,07\nADA,07", [Player("Ada", "07")], "Row 3: ADA is already in row 2"),
        ("Name,Card\nO'Dea,07\nO’Dea,07", [Player("O'Dea", "07")], "Row 3: O’Dea is already in row 2"),
        ("Name\nAda\nAda", [Player("Ada")] * 2, "Row 3: Ada is also in row 2"),
        ("Name,Card\nAda,07\nBen,07", [Player("Ada", "07"), Player("Ben")], "Row 3: Row 2 has this card"),
        ("Name,Table,Seat\nAda,1,1\nBen,1,1", [Player("Ada", None, 1, 1), Player("Ben")], "Row 2 has this seat"),
        ("Name,Card\nAda,4.10E+15", [Player("Ada")], "Row 2: The spreadsheet turned the card"),
        ("Name,Chips\nAda,lots", [Player("Ada")], "Row 2: “lots” does not fit"),
        ("Name,Chips\nAda,25,000", [Player("Ada", stack=25)], "Row 2: There are more cells"),
        ("Name,Chips (000s)\nAda,25", [Player("Ada", stack=25)], "not multiplied"),
        ("Name,Seat\nAda,3", [Player("Ada")], "Row 2: The seat has no table"),
        ("Name,Status\nAda,\nBen,Voided", [Player("Ada")], "Row 3: This entry is marked “voided”"),
        ("First name,Last name\n,Moss", [Player("Moss")], "Only one half of the names"),
        ("Ada\nPlayer\nBen", [Player("Ben")], "Row 2: The headings are here"),
        ("Sunday\n\nAda\nBen", [Player("Sunday"), Player("Ada"), Player("Ben")], "Row 1: This may be a title"),
        ("ID,Name\n1,Al\n2,Bo\n3,Cy", [Player("Al", "1"), Player("Bo", "2"), Player("Cy", "3")], "run 1, 2, 3"),
        ("Name,Card\nAl,7\nBo,8\nDay 2 starts at noon", [Player("Al", "7"), Player("Bo", "8")], "Row 4: “Day 2"),
        ("Name\nAl\nWaiting list:\nBo\nTBD", [Player("Al"), Player("Bo")], "Row 3: “Waiting list:” names no player"),
        (
            "Table,Seat,Name\n1,1,Ana del\n,,Rio Paz",
            [Player("Ana del", None, 1, 1), Player("Rio Paz")],
            "Row 3: “Rio Paz” stands alone",
        ),
        ("Name,Points\nAl,7\nPrize pool,500", [Player("Al")], "Row 3: “Prize pool 500” names no player"),
        ("Al\t4100\nBo\t900", [Player("Al", "4100"), Player("Bo", "900")], "round figures may be stacks"),
        ("Name;Card\nAl;41,500", [Player("Al", "41,500")], "written like an amount"),
        ("Name\nRenÃ©e", [Player("RenÃ©e")], "Row 2: Some letters look garbled"),
    ],
)
def test_doubts_are_told(text, kept, warning):
    found = read_players(text)
    assert found.players == kept
    assert warning in " ".join(found.warnings)


def test_columns_are_shown_and_can_be_changed():
    text = "Name,Ref\nAda Moss,0417"
    assert read_players(text).columns == [Column("Name", "Ada Moss", "name"), Column("Ref", "0417", None)]
    assert read_players(text, ["name", "card"]).players == [Player("Ada Moss", "0417")]


@pytest.mark.parametrize("columns", [["name", "name"], ["name", "colour"], ["name", None, "card"]])
def test_columns_that_cannot_be(columns):
    with pytest.raises(Unreadable) as refusal:
        read_players("Name,Ref\nAda Moss,0417", columns)
    assert refusal.value.code == "bad_columns"


def test_a_refusal_offers_the_columns():
    with pytest.raises(Unreadable) as refusal:
        read_players("Who,Card,Seat\nAda Moss,0417,")
    assert refusal.value.code == "columns_needed"
    assert [column.heading for column in refusal.value.columns] == ["Who", "Card", "Seat"]


@pytest.mark.parametrize(
    ("text", "code", "cause"),
    [
        ("Name,Card", "empty", "no players"),
        ("Table 1", "columns_needed", "No column of names"),
        ("Name,Card\nAda,07\nCard,Name\n08,Ben", "unclear", "Row 3: The columns change"),
        ('Name,Card\n"Ada,07\nBen,08', "damaged", "Row 2: A quotation mark"),
    ],
)
def test_refusals(text, code, cause):
    with pytest.raises(Unreadable, match=cause) as refusal:
        read_players(text)
    assert refusal.value.code == code


@pytest.mark.parametrize(
    ("text", "seats"),
    [
        ("1. Ida Holm\t41.500\n2. Max Roy\t900", [(None, None)] * 2),
        ("1) Ida Holm - 41,500\n2) Max Roy - 900", [(None, None)] * 2),
        ("Ida Holm (41.5k)\nMax Roy (900)", [(None, None)] * 2),
        ("Ida Holm: 41,500 (83 bb)\nMax Roy: 900 (1.8 bb)", [(None, None)] * 2),
        ("Player\tChips\n1st Ida Holm\t41500\n2nd Max Roy\t900", [(None, None)] * 2),
        ("Final table\nSeat 2: Ida Holm – 41,500\nSeat 5 Max Roy – 900", [(1, 2), (1, 5)]),
        ("Seat 2: Ida Holm (41500 in chips)\nSeat 5: Max Roy (900 in chips)", [(1, 2), (1, 5)]),
        ("Table 3 Seat 2: Ida Holm 41500\nTable 6 Seat 2: Max Roy 900", [(3, 2), (6, 2)]),
        ("Tisch 3\nPlatz 2: Ida Holm\t41 500\nPlatz 5: Max Roy\t900", [(3, 2), (3, 5)]),
    ],
)
def test_chip_counts_as_reports_print_them(text, seats):
    assert read_players(text).players == [
        Player("Ida Holm", None, *seats[0], 41_500),
        Player("Max Roy", None, *seats[1], 900),
    ]


@pytest.mark.parametrize(
    ("below", "more"),
    [
        ("\nWeek,May,June\nIda Holm,1,2\nMax Roy,2,1", []),
        ("\nResults\nName,Won,Lost\nIda Holm,1,2\nMax Roy,2,1", []),
        ("Week,May,June\nIda Holm,1,2\nMax Roy,2,1", []),
        ("\nPrize,Amount\n1st,100\n2nd,50", []),
        ("\nName,Games,Score\nEva Dahl,1,2", ["Eva Dahl"]),
        ("\nEva Dahl,new,tbd\nLeo Falk,1,2", ["Eva Dahl", "Leo Falk"]),
    ],
)
def test_a_second_table_is_left_out_but_more_players_are_not(below, more):
    found = read_players(f"Name,Games,Points\nIda Holm,2,11\nMax Roy,2,7\n{below}")
    assert [player.name for player in found.players] == ["Ida Holm", "Max Roy", *more]
    assert ["Another table" in warning for warning in found.warnings] == ([] if more else [True])


@pytest.mark.parametrize(("saved", "card"), [("5.00050E+05", "500050"), ("5.00050E+06", None), ("5.00050E+03", None)])
def test_a_card_in_scientific_notation_is_read_only_with_all_its_digits(saved, card):
    assert read_players(f"Name,Card,Chips\nIda,{saved},4.15000E+04").players == [Player("Ida", card, stack=41_500)]
