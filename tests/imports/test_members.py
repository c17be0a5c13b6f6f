"""Member lists and lists of exclusions, as people save them."""

from datetime import date, datetime

import pytest

from tests.imports.saving import as_workbook
from tournament.imports.members.reader import Terms, read_members
from tournament.imports.sheet.dates import read_date
from tournament.imports.sheet.report import Unreadable

TODAY = date(2027, 1, 15)
ANA = {
    "name": "Ana Ruiz",
    "first_name": "Ana",
    "last_name": "Ruiz",
    "card": "007",
    "country": "ES",
    "birth_date": "1980-04-23",
    "email": "ana@example.com",
    "consent": False,
}


def members(data, **options):
    return read_members(data, TODAY, **options).members


@pytest.mark.parametrize(
    "data",
    [
        "First name,Last name,Card,Country,Birth date,Email,Consent\nAna,Ruiz,007,ES,1980-04-23,ana@example.com,no",
        "MEMBERS 2026\n\nFIRST NAME\tSURNAME\tCARD NO.\tNATIONALITY\tD.O.B.\tE-MAIL\tCONSENT\n\t\t\n"
        " Ana \tRuiz\t'007\tesp\t4/23/80 0:00\tana@example.com\tN\n\n",
        "Prénom;Nom;N° de carte;Pays;Né(e) le;Courriel;Consentement\n"
        "Ana;Ruiz;007;Espagne;23 avr. 1980;ana@example.com;non".encode("cp1252"),
        "Nombre;Apellidos;Tarjeta;País;Fecha de nacimiento;Correo electrónico;Consentimiento\n"
        "Ana;Ruiz;007;España;23 de abril de 1980;ana@example.com;No",
        "Vorname;Name;Kartennummer;Land;Geburtsdatum;E-Mail-Adresse;Einwilligung\n"
        "Ana;Ruiz;007;Spanien;23.04.1980;ana@example.com;nein".encode("utf-16"),
        "Nome|Sobrenome|Cartão|País|Data de nascimento|E-mail|Consentimento\n"
        "Ana|Ruiz|007|Espanha|29334|ana@example.com|Não",
        as_workbook(
            [
                ["First", "Last", "Card", "Country", "Born", "Email", "Consent"],
                ["Ana", "Ruiz", "007", "Spain", datetime(1980, 4, 23), "ana@example.com", False],  # noqa: DTZ001
            ]
        ),
    ],
    ids=["clean", "untidy", "fr", "es", "de", "pt", "xlsx"],
)
def test_every_way_of_saving_a_list_gives_the_same_member(data):
    found = read_members(data, TODAY)
    assert (found.members, found.warnings, found.unreadable) == ([ANA], [], 0)


@pytest.mark.parametrize(
    "text",
    [
        "1980/3/4",
        "19800304",
        "1980-03-04T00:00:00Z",
        "04-Mar-80",
        "March 4th, 1980",
        "mar. 4 mars 1980",
        "4. März 1980",
    ],
)
def test_dates_that_need_no_order(text):
    assert read_date(text, "day_first", 2026) == read_date(text, "month_first", 2026) == date(1980, 3, 4)


@pytest.mark.parametrize("text", ["1980", "31/02/1980", "13/13/1980", "March 1980", "0000-00-00", "9" * 300])
def test_what_is_no_date(text):
    assert read_date(text, "day_first", 2026) is None


def test_the_column_settles_the_order_of_its_dates_or_else_the_reader_asks():
    def born(*others, **options):
        rows = [f"Ben Ode {'I' * n},{day}" for n, day in enumerate(others)]
        return members("\n".join(["Name,Born", "Ana Ruiz,03/04/1980", *rows]), **options)[0]["birth_date"]

    assert (born("25/12/1970"), born("12/25/1970")) == ("1980-04-03", "1980-03-04")
    assert born(date_order="month_first") == "1980-03-04"
    for others, why in {("05/05/1970",): "no other date shows", ("25/12/1970", "12/25/1970"): "disagree"}.items():
        with pytest.raises(Unreadable, match=f"Row 2: “03/04/1980” may have the day or the month first.*{why}") as no:
            born(*others)
        assert no.value.code == "date_order_needed"


def test_a_bad_cell_is_left_out_and_its_row_is_kept():
    found = read_members(
        "Name,Country,Born,Email,Phone,Consent,Tier\n"
        "Ana Ruiz,Narnia,2031-01-01,ana at home,3.36E+10,maybe,Gold\n"
        "Ola Lie,NO,-,n/a,,,\nNia Amu,NA\n,FR,1980-01-01\nola lie,no",
        TODAY,
    )
    assert found.members == [
        {"name": "Ana Ruiz"},
        {"name": "Ola Lie", "country": "NO"},
        {"name": "Nia Amu", "country": "NA"},
    ]
    assert found.unreadable == 2
    assert "“Tier”" in found.warnings[0]
    assert [len(row.warnings) for row in found.grid] == [0, 5, 0, 0, 1, 1]


def test_a_card_is_taken_once_and_rows_of_one_name_are_marked():
    assert members('Name,Card\n"Twin, Cy",1\n"Twin, Cy",2\n"Ode, Ben",2\n"Ruiz, Ana",3') == [
        {"name": "Cy Twin", "card": "1", "namesake": True},
        {"name": "Cy Twin", "card": "2", "namesake": True},
        {"name": "Ana Ruiz", "card": "3"},
    ]


def test_an_address_in_parts_and_a_list_with_no_headings():
    assert members("Name;Straße;PLZ;Ort\nUte Alt;Am Ring 1;01067;Dresden")[0]["address"] == "Am Ring 1, 01067 Dresden"
    assert members("1001,Ana Ruiz,ana@example.com,1980-04-23") == [
        {name: ANA[name] for name in ("name", "email", "birth_date")} | {"card": "1001"}
    ]


def test_shortened_headings():
    (ana,) = members("Nombre;Fecha nac.;Mobile No\nAna Ruiz;23/04/1980;600111222")
    assert (ana["birth_date"], ana["phone"]) == ("1980-04-23", "600111222")


def test_exclusions_take_the_chosen_terms_only_where_a_row_gives_none():
    found = read_members(
        "Name,Type,Reason,End\nAl One,Self-exclusion,Asked,31/12/2030\nBo Two,ban,,Lifetime\nCy Three\n"
        "Di Four,,,9999-12-31\nEd Five,,,2027-01-14\nFay Six,,,soon\nGus Seven,watch,,",
        TODAY,
        terms=Terms("self_excluded", date(2028, 1, 1)),
    )
    assert found.members == [
        {"name": "Al One", "barred": "self_excluded", "reason": "Asked", "until": "2030-12-31"},
        {"name": "Bo Two", "barred": "barred"},
        {"name": "Cy Three", "barred": "self_excluded", "until": "2028-01-01"},
        {"name": "Di Four", "barred": "self_excluded"},
    ]
    assert found.unreadable == 3


def test_the_id_on_a_list_of_exclusions_is_not_taken_for_a_card():
    found = read_members("Name,ID\nAl One,1001", TODAY, terms=Terms("barred", None))
    assert (found.members, "“ID”" in found.warnings[0]) == ([{"name": "Al One", "barred": "barred"}], True)


def test_a_member_list_has_higher_limits_of_its_own():
    for data, limit in {b"a" * (40 * 2**20 + 1): "over 40 MB", b"a\n" * 1_400_000: "120,000 rows"}.items():
        with pytest.raises(Unreadable, match=limit):
            members(data)
