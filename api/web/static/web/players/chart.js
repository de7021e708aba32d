// A rating over time. Only the lines are stretched to the page's width, so the labels keep their size.

import { h } from "../lib/dom.js";
import { counted } from "../lib/words.js";
import { day, points } from "./figures.js";

const MAX_DOTS = 30;
const MAX_STEPS = 5;
const STEPS = [10, 20, 50, 100, 200, 500, 1000];
// The rating before the first match has no time. It is drawn this many percent to the left of that match.
const LEAD_IN = 6;
const MINUTE = 60_000;
const DAY = 24 * 60 * MINUTE;

const lowest = (values) => values.reduce((a, b) => Math.min(a, b));
const highest = (values) => values.reduce((a, b) => Math.max(a, b));
const percent = (value) => `${value.toFixed(2)}%`;

/** Round ratings that cover `values`, and where a rating lies in percent from the top. */
function ratingAxis(values) {
  const [low, high] = [lowest(values), highest(values)];
  const step = STEPS.find((each) => high - low <= each * MAX_STEPS) ?? STEPS.at(-1);
  const [first, last] = [Math.floor(low / step), Math.floor(high / step) + 1];
  const ticks = Array.from({ length: last - first + 1 }, (_, index) => (first + index) * step);
  return { ticks, y: (rating) => (100 * (last - rating / step)) / (last - first) };
}

/** Labeled times, and where a time lies in percent from the left. */
function timeAxis(first, last) {
  const span = last - first;
  const x = (time) => (span ? LEAD_IN + ((100 - LEAD_IN) * (time - first)) / span : 100);
  const format = { month: "short", day: "numeric" };
  if (span < 2 * DAY) Object.assign(format, { hour: "numeric", minute: "2-digit" });
  if (span > 180 * DAY) Object.assign(format, { day: undefined, year: "numeric" });
  const tick = (time, anchor) => ({ x: x(time), anchor, label: new Date(time).toLocaleString("en", format) });
  const ticks = [
    span >= MINUTE && tick(first, "start"),
    span >= 2 * DAY && tick(first + span / 2, "middle"),
    tick(last, "end"),
  ];
  return { x, ticks: ticks.filter(Boolean) };
}

function summary(changes) {
  const [first, last] = [changes[0], changes.at(-1)];
  const [since, until] = [day(first.finished_at), day(last.finished_at)];
  const when = since === until ? `on ${since}` : `between ${since} and ${until}`;
  const ratings = [first.before, ...changes.map(({ after }) => after)];
  return [
    `From ${points(first.before)} to ${points(last.after)} in ${counted(changes.length, "match", "matches")} ${when}.`,
    changes.length > 1 ? ` Highest ${points(highest(ratings))}, lowest ${points(lowest(ratings))}.` : "",
  ].join("");
}

/** `newestFirst` holds at least one rating change. */
export function ratingChart(newestFirst) {
  const changes = [...newestFirst].reverse();
  const times = changes.map((each) => Date.parse(each.finished_at));
  const across = timeAxis(times[0], times.at(-1));
  const marks = [
    { x: 0, rating: changes[0].before, spread: changes[0].uncertainty },
    ...changes.map((each, index) => ({ x: across.x(times[index]), rating: each.after, spread: each.uncertainty })),
  ];
  const { ticks, y } = ratingAxis(marks.flatMap(({ rating, spread }) => [rating - spread, rating + spread]));
  const edge = (side) => marks.map(({ x, rating, spread }) => `${x.toFixed(2)},${y(rating + side * spread).toFixed(2)}`);
  const level = (rating) => {
    const at = percent(y(rating));
    return h("g.level", h("line", { x2: "100%", y1: at, y2: at }), h("text", { x: -8, y: at }, points(rating)));
  };
  const moment = ({ x, anchor, label }) =>
    h(
      "g.moment",
      h("line", { x1: percent(x), x2: percent(x), y1: "100%", y2: "103%" }),
      h("text", { x: percent(x), y: "100%", dy: 20, "text-anchor": anchor }, label),
    );
  const dot = ({ x, rating }) => h("circle", { cx: percent(x), cy: percent(y(rating)), r: 3.5 });
  return h(
    "figure.rating-chart",
    h(
      "div.plot",
      h(
        "svg",
        { role: "img", "aria-label": "Chart of the rating over time" },
        ticks.map(level),
        across.ticks.map(moment),
        h(
          "svg",
          { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
          h("polygon", { points: [...edge(1), ...edge(-1).reverse()].join(" ") }),
          h("polyline", { points: edge(0).join(" ") }),
        ),
        marks.slice(changes.length > MAX_DOTS ? -1 : 1).map(dot),
      ),
    ),
    h("figcaption", h("small", summary(changes), " The band shows the uncertainty.")),
  );
}
