// Decides which of this browser's tabs hold a stream. Over HTTP/1.1 they share six connections to the server.

const MAX_STREAMS = 3;
const ANNOUNCE_MS = 3000;
// A tab that crashes can't withdraw its claim.
const CLAIM_LIFETIME_MS = 10_000;

const id = Math.random();
const channel = new BroadcastChannel("tabletop.streams");
const isMultiplexed = /^h[23]/.test(performance.getEntriesByType("navigation")[0]?.nextHopProtocol);
/** By id, the other tabs that want a stream: `{since, heardAt}`. */
const claims = new Map();
let since = Date.now();
let wanted = 0;

/** Sends a `change` event whenever `mayStream()` may have changed. */
export const tabs = new EventTarget();

/** The visible tabs that were opened, shown or focused last may. */
export function mayStream() {
  const isAhead = ([other, claim]) =>
    Date.now() - claim.heardAt < CLAIM_LIFETIME_MS && (claim.since - since || other - id) > 0;
  return !document.hidden && (isMultiplexed || [...claims].filter(isAhead).length < MAX_STREAMS);
}

/** Claim a stream while `job` runs. */
export async function claiming(job) {
  wanted += 1;
  renew();
  try {
    return await job();
  } finally {
    wanted -= 1;
    announce();
  }
}

function announce() {
  channel.postMessage({ id, since: wanted > 0 && !document.hidden ? since : null });
  tabs.dispatchEvent(new Event("change"));
}

function renew() {
  since = Date.now();
  announce();
}

channel.onmessage = ({ data }) => {
  if (data.since === null) claims.delete(data.id);
  else claims.set(data.id, { since: data.since, heardAt: Date.now() });
  tabs.dispatchEvent(new Event("change"));
};
setInterval(() => wanted > 0 && !document.hidden && announce(), ANNOUNCE_MS);
addEventListener("focus", renew);
document.addEventListener("visibilitychange", renew);
addEventListener("pagehide", () => channel.postMessage({ id, since: null }));
