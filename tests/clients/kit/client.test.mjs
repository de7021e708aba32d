// The installed package against a scripted `fetch`, for the cases that a real server does not produce on demand.

import assert from "node:assert/strict";
import { test } from "node:test";
import { applyPatch, Client, Problem, ServerClock, undoneVersions } from "rainbow-tabletop";

const json = (body, status = 200, headers = {}) => Response.json(body, { status, headers });
const refusal = (status, code, headers) => json({ code, detail: "No.", facts: { max: 3 } }, status, headers);
const cut = () => Promise.reject(new TypeError("fetch failed"));

/** A client that gets these answers in turn. A function makes its answer from the request. */
function scripted(answers, settings = {}) {
  const sent = [];
  const fetch = async (url, init) => {
    sent.push({ url: url.replace("/api/v1", ""), ...init });
    const answer = answers.shift();
    return typeof answer === "function" ? answer(init) : answer;
  };
  return { client: new Client({ fetch, token: "t", retrySeconds: 20, ...settings }), sent };
}

test("every try of a write has the same key, and the next write has another", async () => {
  const { client, sent } = scripted([cut, new Response("<html>", { status: 502 }), json({}), json({})]);
  await client.call("resign", { id: "m" });
  await client.call("resign", { id: "m" });
  const keys = sent.map(({ headers }) => headers["Idempotency-Key"]);
  assert.deepEqual(
    keys.map((key) => key === keys[0]),
    [true, true, true, false],
  );
});

test("a write that could take effect twice is sent once", async () => {
  const { client, sent } = scripted([cut]);
  await assert.rejects(client.call("create_token"), { code: "no_answer" });
  assert.equal(sent.length, 1);
});

test("a short Retry-After is waited for, and a long one is thrown with its facts", async () => {
  const throttled = (seconds) => refusal(429, "throttled", { "Retry-After": seconds });
  const { client } = scripted([throttled("1"), throttled("3600")]);
  const start = performance.now();
  const problem = await client.call("get_me").catch((error) => error);
  assert(problem instanceof Problem && performance.now() - start > 990);
  assert.deepEqual([problem.code, problem.retryAfter, problem.facts], ["throttled", 3600, { max: 3 }]);
});

test("aborting ends the retries", async () => {
  const stop = new AbortController();
  const { client, sent } = scripted([cut, cut], { onretry: () => stop.abort() });
  await assert.rejects(client.call("get_me", {}, { signal: stop.signal }), { name: "AbortError" });
  assert.equal(sent.length, 1);
});

test("parameters go in the path and the query, and a list is read to its end", async () => {
  const next = "http://inner/api/v1/matches/m/events?after=6";
  const { client, sent } = scripted([json({ results: [1], next }), json({ results: [2], next: null })]);
  assert.deepEqual(await client.list("list_events", { id: "m", after: 5 }), [1, 2]);
  assert.deepEqual(
    sent.map(({ url }) => url),
    ["/matches/m/events?after=5", "/matches/m/events?after=6"],
  );
});

test("a patch leaves its document unchanged, and shares what it does not touch", () => {
  const before = { "a/~": [1, 2, 3], gone: 1, kept: {} };
  const after = applyPatch(before, [
    { op: "remove", path: "/a~1~0/0" },
    { op: "add", path: "/a~1~0/1", value: null },
    { op: "replace", path: "/a~1~0/2", value: 9 },
    { op: "remove", path: "/gone" },
  ]);
  assert.deepEqual(after, { "a/~": [2, null, 9], kept: {} });
  assert.deepEqual(before, { "a/~": [1, 2, 3], gone: 1, kept: {} });
  assert.equal(after.kept, before.kept);
});

test("the clock follows the server, also after the device's clock is set", (t) => {
  const [clock, noon] = [new ServerClock(), Date.parse("2030-01-01T12:00:00Z")];
  for (const error of [-3_600_000, 600_000, 0]) {
    t.mock.method(Date, "now", () => noon + error);
    clock.observe(new Headers({ Date: new Date(noon).toUTCString() }), Date.now());
    assert.equal(clock.secondsUntil("2030-01-01T12:01:00Z"), 60);
  }
});

const BID = { type: "bid", token: 1 };
const matchAt = (version, fields = {}) => ({
  ...{ id: "m", game: "g", status: "active", version, tag: `v${version}`, you: 0, waiting_for: [0] },
  ...{ seats: [{}, {}], legal_moves: [{ move: BID, cost: 1 }], ...fields },
});
const page = (...results) => json({ results, next: null });
const opening = (fields) => [json(matchAt(1, fields)), json({ cooperative: false }), page({ version: 1 })];

/** A stream that sends these frames, and then nothing until it is aborted. */
const stream =
  (...frames) =>
  ({ signal }) => {
    const text = frames.map(([event, data]) => `event: ${event}\ndata: ${JSON.stringify(data)}\n\n`).join("");
    const start = (body) => {
      body.enqueue(new TextEncoder().encode(text));
      signal.addEventListener("abort", () => body.error(signal.reason));
    };
    return new Response(new ReadableStream({ start }));
  };

test("a stream resumes after silence, and after a patch that does not fit", async () => {
  const patch = (base_tag) => ({
    base_tag,
    tag: "new",
    patch: [{ op: "add", path: "/title", value: base_tag }],
  });
  const streams = [
    stream(["event", { version: 2 }], ["match", matchAt(2)]),
    stream(["match", matchAt(2)], ["patch", patch("other")], ["end", {}]),
    stream(["match", matchAt(2)], ["patch", patch("v2")], ["end", {}]),
  ];
  const { client, sent } = scripted([...opening(), ...streams], { timeoutSeconds: 0.3 });
  const live = await client.open({ id: "m" });
  await live.follow();
  assert.deepEqual(
    sent.slice(3).map(({ url }) => url.match(/after=(\d)/)[1]),
    ["1", "2", "2"],
  );
  assert.equal(live.match.title, "v2");
});

test("iterating a match throws when the player loses it", async () => {
  const { client } = scripted([...opening(), stream(["gone", { reason: "removed" }])]);
  const matches = (await client.open({ id: "m" }))[Symbol.asyncIterator]();
  await matches.next();
  await assert.rejects(matches.next(), { code: "not_found" });
});

const MEANWHILE = {
  "another seat acts out of turn": { event: { seat: 1 }, isSentAgain: true },
  "another awaited seat answers": { event: { seat: 1 }, before: { waiting_for: [0, 1] }, isSentAgain: true },
  "the player's own seat has acted": { event: { seat: 0 } },
  "time ran out": { event: { seat: null, command: { by: "timeout" } } },
  "another seat asks for a takeback": { event: { type: "takeback_requested", seat: 1 }, isSentAgain: true },
  "a move was taken back": { event: { type: "move_taken_back", seat: 1 } },
  "the turn has passed": { event: { seat: 1 }, now: { waiting_for: [1] } },
  "a new question awaits all": {
    event: { seat: 1 },
    before: { waiting_for: [0, 1] },
    now: { waiting_for: [0, 1] },
  },
  "the offer has gone": {
    event: { seat: 1 },
    now: { legal_moves: [{ move: { ...BID, token: 2 }, cost: 1 }] },
  },
  "the cost has changed": { event: { seat: 1 }, now: { legal_moves: [{ move: BID, cost: 2 }] } },
};
for (const [what, { event, before, now, isSentAgain = false }] of Object.entries(MEANWHILE)) {
  test(`a stale move is ${isSentAgain ? "" : "not "}sent again when ${what}`, async () => {
    const refused = [refusal(409, "stale_version"), json(matchAt(2, now)), page({ version: 2, ...event })];
    const made = json({ events: [{ version: 3 }], match: matchAt(3) }, 201);
    const { client, sent } = scripted([...opening(before), ...refused, made]);
    const playing = (await client.open({ id: "m" })).play(BID);
    await (isSentAgain ? playing : assert.rejects(playing, { code: "stale_version" }));
    const versions = sent.flatMap(({ url }) => url.match(/expected_version=(\d)/)?.[1] ?? []);
    assert.deepEqual(versions, isSentAgain ? ["1", "2"] : ["1"]);
  });
}

test("a takeback undoes the move and the replies, but not the request", () => {
  const types = ["bid_placed", "bid_placed", "takeback_requested", "bid_placed", "move_taken_back"];
  const events = types.map((type, index) => ({ type, version: index + 7, data: { restored_version: 7 } }));
  assert.deepEqual(undoneVersions(events), new Set([8, 10]));
});
