import pytest

from rules.money.tax_numbers import has_an_american_one, is_among_documents


@pytest.mark.parametrize(
    "text",
    [
        *("123-45-6789", "Licence, 123 45 6789", "Card 123–45–6789", "Card １２３.４５.６７８９", "Letter 12-3456789"),
        *("123456789", "SSN123456789", "Passport; Social Security card no. 123456789", "W-9: 123456789"),
        *("Steuer-ID 12 345 678 901", "Codice fiscale RSSMRA85T10A562S", "DNI 12345678Z"),
    ],
)
def test_a_tax_number_is_told_by_its_grouping_its_name_or_its_end(text):
    assert is_among_documents(text, "678Z")


@pytest.mark.parametrize(
    "text",
    [
        *("", "Passport 123456789", "Licence D123-4567-8901, expires 2031-05-01", "SSN card ending 6789"),
        *("Social Security card, passport 987654321", "Argentina passport AAB123456", "W-9"),
    ],
)
def test_other_documents_pass_with_their_numbers(text):
    assert not is_among_documents(text, "")


def test_an_address_is_no_tax_number():
    assert not has_an_american_one("12345 W 67th St, Apt 101-12, Las Vegas NV 89109-4321, 702-555-0123")
