// The engine's events that can come between a move and its takeback.
const LASTING = ["takeback_requested", "takeback_agreed", "host_changed", "text_redacted"];

/**
 * The versions of the events that takebacks have undone: the moves, and all that the game did after them.
 * @param {{type: string, version: number, data: any}[]} events A match's log, or a part of it.
 * @returns {Set<number>}
 */
export function undoneVersions(events) {
  const undone = new Set();
  for (const [index, { type, data }] of events.entries()) {
    if (type !== "move_taken_back") continue;
    for (let at = index - 1; at >= 0 && events[at].version > data.restored_version; at -= 1) {
      if (!LASTING.includes(events[at].type)) undone.add(events[at].version);
    }
  }
  return undone;
}
