/**
 * @typedef {object} Check
 * @property {"chain" | "seals" | "dice" | "takebacks" | "ending" | "signature" | "head"} name
 * @property {"passed" | "failed" | "pending" | "skipped"} status
 * @property {string} detail
 * @property {number | null} version The event that it is about: if it failed, the first bad one.
 */

/**
 * Makers of one check's results, by status.
 * @param {Check["name"]} name
 */
export function results(name) {
  /** @type {(status: Check["status"]) => (detail: string, version?: number | null) => Check} */
  const maker =
    (status) =>
    (detail, version = null) => ({ name, status, detail, version });
  return {
    passed: maker("passed"),
    failed: maker("failed"),
    pending: maker("pending"),
    skipped: maker("skipped"),
  };
}

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
