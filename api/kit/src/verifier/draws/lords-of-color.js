import { add, listed } from "./tally.js";

const TOKENS = new Map([
  ["celeste", [1, 6, 7, 12]],
  ["orchid", [2, 5, 8, 11]],
  ["canary", [3, 4, 9, 10]],
]);
const RANK_I = ["celeste", "orchid", "canary"];
const HIGHER_RANKS = [
  ...["cyan", "magenta", "yellow", "periwinkle", "coral", "spring-green"],
  ...["azure", "turquoise", "violet", "scarlet", "orange", "jungle"],
  ...["red", "green", "blue"],
];

const newDeck = () =>
  new Map([...RANK_I, ...HIGHER_RANKS].map((card) => [card, RANK_I.includes(card) ? 2 : 1]));

/** @type {import("./tally.js").Reader} */
export function lordsOfColor(tally, { takebacks }) {
  /**
   * By seat. It stays empty in a fork, whose boards are in a position that only the rules can read.
   * @type {Map<number | null, {lord: string, deck: Map<string, number>, hand: number[]}>}
   */
  let automata = new Map();
  /** @type {Map<unknown, typeof automata>} By version, for the positions that a takeback could restore. */
  const earlier = new Map();

  /** @param {any[]} boards */
  async function deal(boards) {
    const lords = [...TOKENS.keys()];
    for (const board of boards) await tally.take(board?.lord, lords);
    for (const [seat, { lord, top_card }] of boards.entries()) {
      if (top_card === null) continue;
      automata.set(seat, { lord, deck: newDeck(), hand: [] });
      await tally.pick(top_card, newDeck());
    }
  }

  return async ({ type, version, seat, command, data, sealed }) => {
    if (takebacks && command?.by === "player") earlier.set(version - 1, structuredClone(automata));
    const automaton = automata.get(seat);
    if (type === "boards_dealt") {
      await deal(listed(data.boards));
    } else if (type === "move_taken_back") {
      automata = earlier.get(data.restored_version) ?? automata;
    } else if (type === "bidding_opened") {
      for (const each of automata.values()) each.hand = [...(TOKENS.get(each.lord) ?? [])];
    } else if (type === "bid_placed" && command?.by === "automaton") {
      await tally.die(data.action);
      // Without one token, the rest of the hand is unknown.
      if (!sealed) automata.delete(seat);
      await (automaton && sealed ? tally.take(sealed.token, automaton.hand) : tally.skip());
    } else if (type === "automaton_activated" || type === "automaton_blocked") {
      if (automaton && type === "automaton_activated") add(automaton.deck, data.color, -1);
      await (automaton ? tally.pick(data.top_card, automaton.deck) : tally.skip());
    }
  };
}
