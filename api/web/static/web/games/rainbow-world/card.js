// One written card, and awarding it.

import { get } from "../../lib/api.js";
import { button } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { redraw } from "../../lib/screen.js";
import { counted, isPresent, seatName } from "../../lib/words.js";
import { reportText } from "../../match/moderation.js";
import { propose } from "../../match/proposal.js";
import { candy, themeOf } from "./candy.js";
import { earlierTexts } from "./corrections.js";

const EXCERPT_LENGTH = 60;

export function excerpt(text) {
  const characters = [...(text ?? "(withheld)")];
  return characters.slice(0, EXCERPT_LENGTH).join("") + (characters.length > EXCERPT_LENGTH ? "…" : "");
}

export const cardOption = ({ number, text }) => [number, `${number}. ${excerpt(text)}`];

const cardNode = (number) => document.querySelector(`[data-card="${number}"]`);

export function goToCard(number) {
  cardNode(number)?.scrollIntoView({ block: "nearest" });
  cardNode(number)?.focus({ preventScroll: true });
}

/** The legal moves list only the newest cards. A move on an older one stays proposed while play is not paused. */
export function proposeOnAnyCard(table, move, words) {
  const isMove = (choice) => Object.entries(move).every(([name, value]) => choice.move[name] === value);
  const listed = table.choices(move.type).find(isMove) ?? table.choices("pause")[0];
  propose(table, { offered: listed.move, move, ...words });
}

export function card(table, written, ...buttons) {
  const { number, color, text, seat, awarded_by: givers, buried_by: buriedBy } = written;
  const { shown, game } = table;
  return h(
    "article.card",
    {
      key: number,
      class: [color, buriedBy && "buried", shown.state.pause?.card === number && "disputed"],
      "data-card": number,
      tabindex: -1,
    },
    h(
      "header",
      h("span.grow", color ? [candy(shown, color), `: ${themeOf(game, color)}`] : "Fact"),
      reportCard(table, written),
      h("b", number),
    ),
    h("p.text", { dir: "auto", class: text === null && "withheld" }, text ?? "This text is withheld."),
    earlierTexts(table, written),
    h(
      "small",
      h("bdi", seatName(shown, seat)),
      givers.length > 0 && ` · ${counted(givers.length, "candy", "candies")}`,
      givers.includes(shown.you) && ", awarded by you",
      buriedBy && ` · true until card ${buriedBy}`,
    ),
    h("div.row", award(table, written), buttons),
  );
}

function award(table, { number, seat, awarded_by: givers }) {
  const { match } = table;
  const isAwardable = seat !== match.you && !givers.includes(match.you) && isPresent(match.seats[seat]);
  if (!isAwardable || !table.choices("award").length) return null;
  const text = `${seatName(match, seat)} gets a random candy from the bowl for card ${number}.`;
  // The button is gone once the award is made, so its card takes the focus.
  const then = () => redraw(() => cardNode(number)?.focus({ preventScroll: true }));
  const onclick = () =>
    proposeOnAnyCard(table, { type: "award", card: number }, { text, then, label: "Award it" });
  return button(".small", { onclick, "aria-label": `Award a candy to card ${number}` }, "Award");
}

// The view does not say which event holds a top card's text, so that is read from the stack as it is shown.
function reportCard(table, { number, text, seat, stack, written_at_version: writtenAt }) {
  const shownVersion = table.shown.version;
  const version = async () => {
    if (writtenAt) return writtenAt;
    const { cards } = await get(`${table.path}/stacks/${stack}?version=${shownVersion}`, table.signal);
    return cards.find((each) => each.number === number).written_at_version;
  };
  return reportText(table, { what: `card ${number}`, words: text, seat, version });
}
