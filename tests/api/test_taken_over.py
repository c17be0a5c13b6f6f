"""What a command from before a take-over is told."""

import pytest

from tournament.models import Loss, Tournament


def goes_on(event, cause, epoch):
    """Makes the data a copy that has become the venue's, and returns the epoch and version that it ended at."""
    ended = Tournament.objects.values_list("epoch", "version").get(pk=event.id)
    versions = {event.id: ended} if cause == Loss.TAKE_OVER else {}
    Loss.objects.create(cause=cause, at=0, copied_at=0, first_event=0, last_event=0, last_entry=0, versions=versions)
    Tournament.objects.update(epoch=epoch)
    return ended


def deal(event, hand, epoch, key=None):
    return event.api.request("POST", f"{event.path}/deal", {"table": 1, "hand": hand, "epoch": epoch}, key).json()


def test_a_command_that_the_copy_has_gets_its_reply_and_another_learns_where_the_copy_ended(api):
    event = api.seated(3)
    first = deal(event, 1, event.state()["epoch"], "one")
    goes_on(event, Loss.TAKE_OVER, "second")
    event.register("Late")
    assert deal(event, 1, first["epoch"], "one") == first
    refusal = deal(event, 2, first["epoch"], "two")
    assert (refusal["code"], refusal["taken_over"]) == ("wrong_epoch", {"epoch": "second", "version": first["version"]})
    assert deal(event, 2, "second", "two")["version"] == first["version"] + 2


def test_each_epoch_keeps_its_own_end_through_a_second_take_over(api):
    event = api.seated(3)
    ends = [goes_on(event, Loss.TAKE_OVER, "second")]
    event.deal()
    ends.append(goes_on(event, Loss.TAKE_OVER, "third"))
    for epoch, version in ends:
        assert deal(event, 2, epoch)["taken_over"] == {"epoch": "third", "version": version}
    assert "taken_over" not in deal(event, 2, "unknown")


@pytest.mark.parametrize("causes", [(Loss.RESTORE, Loss.TAKE_OVER), (Loss.TAKE_OVER, Loss.RESTORE)])
def test_nothing_is_to_be_sent_again_across_a_restore(api, causes):
    event = api.seated(3)
    epoch, _version = goes_on(event, causes[0], "second")
    goes_on(event, causes[1], "third")
    refusal = deal(event, 1, epoch)
    assert (refusal["code"], "taken_over" in refusal) == ("wrong_epoch", False)
