/** @import { Check } from "./checks.js" */
/** @import { Export, LogEvent } from "./reading.js" */
/** @import { Key } from "./signatures.js" */

import { checkChain } from "./chain.js";
import { results } from "./checks.js";
import { checkDice } from "./draws/index.js";
import { checkHeads, checkKeptHead, checkSignature, parseHead } from "./origin.js";
import { checkSeals } from "./seals.js";
import { readHead } from "./signatures.js";
import { checkTakebacks } from "./takebacks.js";

/** What needs a game's rules, and so is left to `tabletop verify`. */
export const LEFT_OUT = [
  "That each move was legal, was made in turn and had the logged result, and so who won.",
  "That no timeout came early, and that no roll is missing or extra.",
  "The squares of a random set-up in Rainboard, a fork's candies, and the cards and tokens of a fork's automata.",
  "The dice of other games, which of their sealed parts may be redacted, and their takebacks' obstacles.",
];

/**
 * @typedef {object} Report
 * @property {"passed" | "failed" | "incomplete"} verdict It is `incomplete` if a check is pending.
 * @property {Check[]} checks
 * @property {string | null} signer The `kid` of the key that signed the file, if that check passed.
 * @property {{checked: number, unchecked: number} | null} draws Null unless all the log's draws were counted.
 */

/**
 * @param {Export} file From `readExport`.
 * @param {object} [against]
 * @param {Key[] | null} [against.keys] From `readKeys`. Without them, no signature is checked.
 * @param {string[]} [against.heads] Hashes or signed heads that the log must hold.
 * @param {string[]} [against.keptHeads] Signed heads that the caller received, perhaps after the file was saved.
 * @returns {Promise<Report>}
 */
export async function verify(file, { keys = null, heads = [], keptHeads = [] } = {}) {
  const given = heads.map(parseHead);
  const chain = await checkChain(file.events);
  const events = chain.status === "passed" ? file.events : null;
  const { checks: contents, draws = null } = await checkContents(events);
  const { check: signature, signer = null } = await checkSignature(file, keys);
  const checks = [
    chain,
    ...contents,
    signature,
    ...(await checkHeads(given, events, keys, signer !== null)),
    ...keptHeads.map((head) => checkKeptHead(readHead(head), events)),
  ];
  const found = new Set(checks.map(({ status }) => status));
  const verdict = found.has("failed") ? "failed" : found.has("pending") ? "incomplete" : "passed";
  return { verdict, checks, signer, draws };
}

/** @param {LogEvent[] | null} events */
async function checkContents(events) {
  if (!events) {
    const names = /** @type {const} */ (["seals", "dice", "ending"]);
    return { checks: names.map((name) => results(name).skipped("The chain is broken.")) };
  }
  const end = events.find(({ type }) => type === "match_finished");
  const { passed, pending } = results("ending");
  const ending = end
    ? passed(`The match ends at event ${end.version}.`, end.version)
    : pending("The match is unfinished, or the end of its log is missing.");
  const seals = await checkSeals(events, Boolean(end));
  if (seals.status === "failed")
    return { checks: [seals, results("dice").skipped("A seal is broken."), ending] };
  const { check: dice, draws } = await checkDice(events);
  const takebacks = checkTakebacks(events);
  return { checks: [seals, ...(takebacks ? [takebacks] : []), dice, ending], draws };
}
