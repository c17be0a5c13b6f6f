from hypothesis import given, settings
from hypothesis import strategies as st

from rules.play.reservations import SHORTEST_HOLD as HOLD
from rules.play.reservations import Claim, Terms, moved_on

DEADLINE = 10 * HOLD


def made_at_zero(count, places):
    return moved_on(dict.fromkeys(range(count), Claim("waiting")), Terms(places, DEADLINE), 0)


def states(claims):
    return "".join("p" if claim.paid else claim.state[0] for claim in claims.values())


def test_each_hold_that_runs_out_passes_to_the_next_for_a_quarter_of_an_hour():
    claims, terms = made_at_zero(5, 2), Terms(2, DEADLINE)
    claims[0] = claims[0]._replace(paid=True)
    times = (DEADLINE - 1, DEADLINE, DEADLINE + HOLD - 1, DEADLINE + HOLD, DEADLINE + 3 * HOLD)
    assert [states(moved_on(claims, terms, now)) for now in times] == ["phwww", "pehww", "pehww", "peehw", "peeee"]


def test_a_lower_cap_takes_no_hold_away_and_nobody_moves_up_until_it_is_met():
    claims = made_at_zero(5, 3)
    assert states(moved_on(claims, Terms(1, DEADLINE), 1)) == "hhhww"
    assert states(moved_on(claims, Terms(1, DEADLINE), DEADLINE)) == "eeehw"


def test_without_a_start_no_hold_runs_out():
    assert states(moved_on(made_at_zero(2, 1), Terms(1, None), 100 * DEADLINE)) == "hw"


@settings(max_examples=60, deadline=None)
@given(st.integers(0, 12), st.integers(0, 4), st.sets(st.integers(0, 3)), st.lists(st.integers(0, 25 * HOLD)))
def test_storing_the_list_on_the_way_changes_nothing_and_the_cap_holds(count, places, payers, stops):
    terms = Terms(places, DEADLINE)
    first = {
        key: claim._replace(paid=key in payers and claim.state == "held")
        for key, claim in made_at_zero(count, places).items()
    }
    stored = first
    for now in sorted(stops):
        stored = moved_on(stored, terms, now)
        assert stored == moved_on(first, terms, now)
        taken = sum(claim.takes_a_place for claim in stored.values())
        assert taken == places if "w" in states(stored) else taken <= places
