import assert from "node:assert/strict";
import test from "node:test";
import { dayName, ServerClock, stopwatch, timeLeft } from "/static/games/time.js";

test("a stopwatch rounds down, and shows hours only when there are some", () => {
  const shown = [0, 59.9, 95, 3599, 3600, 7295].map(stopwatch);
  assert.deepEqual(shown, ["0:00", "0:59", "1:35", "59:59", "1:00:00", "2:01:35"]);
});

test("time left rounds up, and is never nothing", () => {
  const shown = [-5, 0, 60_001, 3_540_001, 24_060_000].map(timeLeft);
  assert.deepEqual(shown, ["1 min", "1 min", "2 min", "1 h 0 min", "6 h 41 min"]);
});

test("a date reads the same in every time zone, on the days that clocks change too", () => {
  for (const zone of ["America/New_York", "Europe/Rome", "Pacific/Kiritimati"]) {
    process.env.TZ = zone;
    assert.equal(dayName("2031-03-09", { month: "short" }), "9 Mar");
    assert.equal(dayName("2031-03-30", { year: "numeric" }), "30 March 2031");
  }
});

test("the server's clock runs on from its last word, however wrong the device's is", (t) => {
  t.mock.timers.enable({ apis: ["Date"], now: Date.parse("1999-01-01") });
  const clock = new ServerClock();
  clock.set("2031-03-30T00:30:00Z");
  t.mock.timers.tick(60_000);
  assert.equal(clock.msUntil("2031-03-30T03:30:00+02:00"), 59 * 60_000);
});
