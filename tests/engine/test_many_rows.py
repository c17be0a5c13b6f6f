"""Many rows written at once are stored as they would be one by one, on both databases."""

from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from tables.prepared import delete, insert_objects, update
from tournament.bench.scratch import until
from tournament.engine.ids import give_ids, new_ids
from tournament.models import Player, Preset


@pytest.mark.parametrize("count", [1, 25, 1001])
def test_rows_keep_their_order_and_their_values_whether_shared_or_not(db, count):
    def stored():
        return list(Preset.objects.order_by("pk").values_list("kind", "name", "rows"))

    rows = [("100% ?", f"{count - n:05}", [n, {"é": None}]) for n in range(count)]
    insert_objects(Preset, [Preset(kind=kind, name=name, rows=values) for kind, name, values in rows])
    assert stored() == rows
    spared, *ids = Preset.objects.order_by("pk").values_list("pk", flat=True)
    update(Preset, {pk: {"rows": [], "kind": f"0{pk}"} for pk in ids})
    assert stored() == [rows[0], *((f"0{pk}", row[1], []) for pk, row in zip(ids, rows[1:], strict=True))]
    delete(Preset, ids)
    assert Preset.objects.get().pk == spared


def test_ids_that_are_taken_beforehand_go_to_no_other_row(db):
    taken = new_ids(Player, 3)
    later = Player.objects.create(name="Ann", folded="ann")
    give_ids(Player, [last := Player(name="Bob", folded="bob")])
    assert [*taken, later.pk, last.pk] == list(range(taken[0], taken[0] + 5))


def test_a_card_that_another_desk_is_adding_on_postgresql_is_one_player(deadbutton, postgresql):
    url = postgresql.new_database()
    event = deadbutton(DATABASE_URL=url).start().api().create()
    players = [{"name": f"Player {n}", "card": f"c{n}"} for n in range(200)]
    add = """INSERT INTO tournament_player (name, folded, card, barred, barred_reason, anonymous)
        VALUES ('P', 'p', 'c7', '', '', false)"""
    with psycopg.connect(url) as desk, ThreadPoolExecutor(1) as pool:
        (theirs,) = desk.execute(f"{add} RETURNING id").fetchone()
        registering = pool.submit(event.do, "entries", players=players)
        until(lambda: registering.done() or desk.execute("SELECT 1 FROM pg_locks WHERE NOT granted").fetchone())
        desk.commit()
        seventh = registering.result()["entries"][7]
        assert desk.execute("SELECT player_id FROM tournament_entry WHERE id = %s", [seventh]).fetchone() == (theirs,)
    assert sum(event.sizes().values()) == 200
