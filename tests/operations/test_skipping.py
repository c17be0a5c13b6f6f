"""No number is issued twice, and each gap is explained."""

from io import BytesIO

from django.db import connection
from openpyxl import load_workbook

from rules.money import numbering
from tests.support.paper import printed, report, rows_in
from tests.support.reports import FRIDAY, SATURDAY, file_of, in_zone, pay_everyone, period
from tournament.models import Loss
from tournament.operations.skipping import Issued, skip_numbers


def test_one_old_backup_restored_again_and_on_other_computers_repeats_no_number(deadbutton, tmp_path):
    room = deadbutton().start()
    token = room.token
    event = room.api().seated(3)
    assert room.run("backup", old := tmp_path / "old").returncode == 0
    issued = []

    def sell_and_stop(server, players):
        api = server.api(token)
        issued.extend(("receipt", n) for n in event.by(api).register(*map(str, range(players)))["receipts"])
        issued.extend(("entry", entry["id"]) for entry in event.by(api).entries() if entry["name"].isdigit())
        issued.append(("event", api.create().id))
        server.stop()

    sell_and_stop(room, 2)
    # The spare at first knows only the clock. Then it also knows that it has sold far more than is usual.
    spare = deadbutton("spare")
    for server, players in ((room, 2), (spare, 500), (spare, 2)):
        assert server.run("restore", old).returncode == 0
        server.server = None
        sell_and_stop(server.start(), players)
    assert len(set(issued)) == len(issued) == 2 * 506 + 4


def test_the_marks_rise_with_the_clock_and_never_fall_below_what_is_known():
    assert numbering.last_skipped_receipt(400, created_at=0, now=3_600_000) == 136_000
    assert numbering.last_skipped_receipt(400, created_at=5000, now=0) == 100_000
    assert numbering.last_skipped_receipt(136_000, created_at=0, now=3_600_000) == 137_000
    assert numbering.last_skipped_event(7, now=0) == 1007
    assert numbering.last_skipped_event(7, now=1_800_000_000_000) == 32_774_400
    assert numbering.last_skipped_entry(7, now=1_800_000_000_000) == 327_744_000


def test_every_report_explains_the_gap_and_no_figure_changes(api, time):
    in_zone(api)
    over, event = api.seated(2, buy_in=1000, name="Over"), api.seated(3, buy_in=1000)
    over.play_down_to(1)
    money, books = event.get("money"), period(api, FRIDAY)
    time.passes(10)
    skip_numbers(connection, Loss.RESTORE, Issued())

    (gap,) = event.get("money")["skipped"]
    assert (gap["first"], gap["last"], gap["what"]) == (4, 106_000, "Receipts 4 to 106000 were skipped.")
    assert "8:10" in gap["why"]
    assert event.get("money") == money | {"skipped": [gap]}
    receipts, events = period(api, FRIDAY)["skipped"]
    assert (receipts, events["first"], events["last"] + 1) == (gap, 3, api.create().id)
    assert period(api, FRIDAY) == books | {"skipped": [gap, events]}
    assert period(api, SATURDAY)["skipped"] == over.get("money")["skipped"] == []

    assert event.register("After")["receipts"] == [106_001]
    assert event.do("void", receipt=106_001, reason="Left")["receipt"] == 106_002
    ledger = rows_in(api.request("GET", f"{event.path}/export/ledger.csv").getvalue())
    assert [row["Receipt"] for row in ledger] == ["1", "2", "3", "106001", "106002", ""]
    assert ledger[-1]["Reason"] == f"{gap['what']} {gap['why']}"
    assert f"{gap['what']} On Fri, Jan 15" in report(event)
    assert "Receipt 106001" in " ".join(printed(event, "receipts?for=106001").split())
    assert load_workbook(BytesIO(file_of(api, "report.xlsx", FRIDAY)))["Skipped numbers"]["E2"].value == gap["what"]

    assert pay_everyone(over)[0]["receipt"] == 106_001
    assert [one["first"] for one in over.get("money")["skipped"]] == [3]


def test_two_restores_leave_two_gaps_that_meet_and_an_unused_event_can_still_go(api, time):
    event, unused = api.seated(2), api.create()
    for _restore in range(2):
        time.passes(20 * 365 * 24 * 60)
        skip_numbers(connection, Loss.RESTORE, Issued())
    first, second = event.get("money")["skipped"]
    assert (first["first"], second["first"]) == (3, first["last"] + 1)
    assert event.register("After")["receipts"] == [second["last"] + 1]
    api.post("/tournaments/delete", tournament=unused.id)
