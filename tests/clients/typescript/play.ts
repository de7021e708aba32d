// Plays every game with the generated types, and leaves a sample of its answers in samples.json.
// usage: node dist/play.js URL
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import createClient from "openapi-fetch";
import type { components, paths } from "./tabletop.js";

type Schemas = components["schemas"];
type Api = ReturnType<typeof createClient<paths>>;

const baseUrl = process.argv[2];
const OPTIONS = {
  rainboard: { max_turns: 12 } satisfies Partial<Schemas["RainboardOptions"]>,
  "lords-of-color": { max_rounds: 5 } satisfies Partial<Schemas["LordsOptions"]>,
  "rainbow-world": { cards: 8 } satisfies Partial<Schemas["WorldOptions"]>,
};

// The last of each kind. The compiler refuses a literal that has a field which its type lacks.
const samples = new Map<string, [keyof Schemas, unknown]>();

let seed = 1;
function pick<T>(items: T[]): T {
  seed = (seed * 48271) % 2147483647;
  const item = items[seed % items.length];
  assert(item !== undefined);
  return item;
}

function ok<T>(answer: { data?: T; error?: Schemas["Problem"] }): T {
  assert(answer.data !== undefined, answer.error?.detail);
  return answer.data;
}

async function signUp(name: string): Promise<Api> {
  const { token } = ok(await createClient<paths>({ baseUrl }).POST("/api/v1/players", { body: { name } }));
  return createClient<paths>({ baseUrl, headers: { Authorization: `Bearer ${token}` } });
}

function filled(move: Schemas["Move"]): Schemas["Move"] {
  switch (move.type) {
    case "write_fact":
    case "write_event":
      return { ...move, text: "虹は川から生まれた。" };
    case "pause":
      return { ...move, reason: "Is that so?" };
    case "set_topic":
      return { ...move, topic: move.topic === "" ? "Rivers" : null };
    default:
      return move;
  }
}

// `game` narrows the state.
function pieces(match: Schemas["Match"]): number | undefined {
  if (match.game === "rainboard") return match.state?.pawns.flat().length;
  if (match.game === "lords-of-color") return match.state?.lords.length;
  return match.game === "rainbow-world" ? match.state?.candies.length : undefined;
}

async function takeTurn(player: Api, path: { id: string }) {
  const legal = ok(await player.GET("/api/v1/matches/{id}/legal-moves", { params: { path } }));
  const offered = legal.moves.map(({ move }) => move).filter(({ type }) => type !== "convert");
  const kind = pick([...new Set(offered.map(({ type }) => type))]);
  const body = filled(pick(offered.filter(({ type }) => type === kind)));
  const params = { path, header: { "Idempotency-Key": crypto.randomUUID() } };
  const result = ok(await player.POST("/api/v1/matches/{id}/moves", { params, body }));
  samples.set(`legal ${kind}`, ["LegalMoves", { ...legal, moves: legal.moves.slice(0, 5) }]);
  samples.set(`after ${kind}`, ["Match", result.match]);
}

async function play(game: keyof typeof OPTIONS, host: Api, guest: Api) {
  const bots: Schemas["BotLevel"][] = game === "rainboard" ? ["easy"] : [];
  const body = { game, options: OPTIONS[game], bots, seed: "typescript" };
  let match = ok(await host.POST("/api/v1/matches", { body }));
  const params = { path: { id: match.id } };
  assert(match.code);
  const joined = ok(await guest.POST("/api/v1/matches/join", { body: { code: match.code } }));
  const people = new Map([[match.you, host], [joined.you, guest]]);
  assert.equal((await guest.POST("/api/v1/matches/{id}/start", { params })).error?.code, "not_host");
  match = ok(await host.POST("/api/v1/matches/{id}/start", { params }));
  while (!match.outcome) {
    const awaited = match.waiting_for.flatMap((seat) => people.get(seat) ?? []);
    await (awaited.length ? takeTurn(pick(awaited), params.path) : setTimeout(20));
    match = ok(await host.GET("/api/v1/matches/{id}", { params }));
  }
  assert(pieces(match));
  const { events } = ok(await host.GET("/api/v1/matches/{id}/export", { params }));
  assert.equal(events.length, match.version);
  for (const event of events) samples.set(event.type, ["Event", event]);
  samples.set(game, ["GameDetail", ok(await host.GET("/api/v1/games/{game}", { params: { path: { game } } }))]);
  console.log("finished", game);
}

const [ada, bo] = [await signUp("Ada"), await signUp("Bo")];
for (const game of ["lords-of-color", "rainboard", "rainbow-world"] as const) await play(game, ada, bo);
writeFileSync("samples.json", JSON.stringify([...samples.values()]));
