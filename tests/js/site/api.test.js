import assert from "node:assert/strict";
import test from "node:test";
import { setImmediate as settled } from "node:timers/promises";

globalThis.document = {
  documentElement: { dataset: { viewer: "guest" } },
  cookie: "",
  querySelectorAll: () => [],
};
const { api, backOff, retry } = await import("/static/site/api.js");

const refusal = (status, error = "refused") => Response.json({ error, message: "No." }, { status });
const guess = () => api("POST", "/guesses", { turn: 1 });

/** Stops the clock, and gives these answers in turn. Returns the requests that were made. */
function network(t, ...answers) {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  t.mock.method(Math, "random", () => 0.5);
  const fetch = async () => answers.shift() ?? Promise.reject(new TypeError("Failed to fetch"));
  return t.mock.method(globalThis, "fetch", fetch).mock;
}

test("the pause doubles up to eight seconds, give or take a quarter", (t) => {
  const random = t.mock.method(Math, "random", () => 0.5).mock;
  assert.deepEqual([1, 2, 3, 4, 5, 2000].map(backOff), [1000, 2000, 4000, 8000, 8000, 8000]);
  random.mockImplementation(() => 0);
  assert.equal(backOff(4), 6000);
  random.mockImplementation(() => 1);
  assert.equal(backOff(4), 10_000);
});

test("a captive portal's page does not pass for an answer", async (t) => {
  network(t, new Response("<h1>Free Wi-Fi</h1>"));
  await assert.rejects(guess, { slug: "offline", isTransient: true });
});

test("a request outlasts no connection, a limit and a fault, with growing pauses", async (t) => {
  const requests = network(t, null, refusal(429), refusal(503), Response.json("saved"));
  const answer = retry(guess, () => {});
  for (const [failures, pause] of [1000, 2000, 4000].entries()) {
    await settled();
    t.mock.timers.tick(pause - 1);
    await settled();
    assert.equal(requests.callCount(), failures + 1);
    t.mock.timers.tick(1);
  }
  assert.equal(await answer, "saved");
});

test("a pause can be cut short", async (t) => {
  network(t, null, Response.json("saved"));
  assert.equal(await retry(guess, (retryNow) => retryNow()), "saved");
});

test("a refusal, or a fault in the page's own code, is not tried again", async (t) => {
  network(t, refusal(409, "wrong_turn"));
  await assert.rejects(retry(guess, assert.fail), { slug: "wrong_turn", message: "No." });
  const faulty = () => null.field;
  await assert.rejects(retry(faulty, assert.fail), TypeError);
});

test("a stale CSRF cookie is renewed, once", async (t) => {
  const requests = network(t, refusal(403, "csrf"), new Response(), refusal(403, "csrf"));
  await assert.rejects(guess, { slug: "csrf" });
  const methods = requests.calls.map((call) => call.arguments[1].method);
  assert.deepEqual(methods, ["POST", "HEAD", "POST"]);
});

test("nothing asks again before a busy site said to", async (t) => {
  const busy = Response.json({ error: "busy" }, { status: 503, headers: { "Retry-After": "5" } });
  network(t, busy, Response.json({}));
  t.mock.method(performance, "now", () => 0);
  await assert.rejects(guess());
  assert.equal(backOff(1), 5000);
  await guess();
  assert.equal(backOff(1), 1000);
});
