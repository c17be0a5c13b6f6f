"""Reports across events, as a program reads them."""

from collections import Counter
from decimal import Decimal

from tests.support.paper import rows_in

# The `time` fixture starts at 08:00 UTC on the first of these days.
FRIDAY, SATURDAY, SUNDAY = "2027-01-15", "2027-01-16", "2027-01-17"
A_DAY = 24 * 60  # minutes


def in_zone(api, zone="UTC"):
    api.post("/venue/save", name="", accent="#e9b949", locale="en-US", time_zone=zone)


def period(api, first, last=None):
    return api.get(f"/reports/period?from={first}&to={last or first}")


def figures(row):
    """Leaves out the zeros, and what is not a figure."""
    return {name: value for name, value in row.items() if type(value) is int and value and name != "digits"}


def totals(api, first, last=None):
    (row,) = period(api, first, last)["totals"]
    return figures(row)


def balances(api, day):
    return {row["currency"]: figures(row) for row in period(api, day)["balances"]}


def file_of(api, name, first, last=None):
    response = api.request("GET", f"/reports/export/{name}?from={first}&to={last or first}")
    assert response.status_code == 200
    return response.getvalue()


def journal(api, first, last=None):
    return rows_in(file_of(api, "journal.csv", first, last))


def sums_by(rows, *columns):
    """Returns debits less credits, where they differ."""
    sums = Counter()
    for row in rows:
        sums[" ".join(row[column] for column in columns)] += Decimal(row["Debit"] or 0) - Decimal(row["Credit"] or 0)
    return {key: amount for key, amount in sums.items() if amount}


def pay_everyone(event, **how):
    paid = []
    for entry in event.entries():
        if entry["owed"]:
            if entry["prize"]:
                event.do("confirm", entry=entry["id"])
            paid.append(event.do("pay", entry=entry["id"], **how))
    return paid
