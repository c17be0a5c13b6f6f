import assert from "node:assert/strict";
import { test } from "node:test";
import { dayOf, daysAfter, instantAt, wallClock } from "../../../static/js/lib/days.js";
import { facts } from "../../../static/js/lib/ui/dom.js";

for (const [about, zone, reading, instant] of [
  ["in winter", "America/New_York", "2027-03-13T19:00", "2027-03-14T00:00:00.000Z"],
  ["on the evening after the clocks go forward", "America/New_York", "2027-03-14T19:00", "2027-03-14T23:00:00.000Z"],
  ["the first of an hour that comes twice", "America/New_York", "2027-11-07T01:30", "2027-11-07T05:30:00.000Z"],
  ["at midnight, east of Greenwich", "Asia/Kolkata", "2027-01-01T00:00", "2026-12-31T18:30:00.000Z"],
]) {
  test(`a start ${about}`, () => {
    facts.time_zone = zone;
    assert.equal(instantAt(reading), instant);
    assert.equal(wallClock(instant), reading);
    assert.equal(dayOf(instant), reading.slice(0, 10));
  });
}

test("a time that the clocks skip is an hour later", () => {
  facts.time_zone = "Europe/London";
  assert.equal(wallClock(instantAt("2027-03-28T01:30")), "2027-03-28T02:30");
});

test("days are counted across a month's end", () => assert.equal(daysAfter("2028-02-28", 2), "2028-03-01"));
