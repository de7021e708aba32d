// A client of the Rainbow Tabletop API, for browsers and Node.js. The verifier is `rainbow-tabletop/verifier`.

export { Client } from "./client.js";
export { ServerClock } from "./clock.js";
export { LiveMatch } from "./live.js";
export { applyPatch } from "./patch.js";
export { Problem } from "./problem.js";
export { undoneVersions } from "./takebacks.js";
export * from "./schema.js";
