// One gesture presses one button. The page can change between the two clicks of a double click, or while
// Enter is held, and the second press would then do something that nobody chose.

const DOUBLE_TAP_MS = 300;
const DOUBLE_TAP_PIXELS = 20;

let last = null;

// Not every touch browser counts taps in `detail`.
const isSecondTap = (event) =>
  event.pointerType === "touch" &&
  event.timeStamp - last.time < DOUBLE_TAP_MS &&
  Math.hypot(event.clientX - last.x, event.clientY - last.y) < DOUBLE_TAP_PIXELS;

function isAccidental(event, pressed) {
  if (!pressed || !last) return false;
  if (pressed !== last.pressed) return event.detail > 1 || isSecondTap(event);
  return event.detail > 1 && pressed.matches("[data-single-presses] :not([data-repeats])");
}

function filterClick(event) {
  const pressed = event.target.closest("button");
  if (isAccidental(event, pressed)) {
    event.stopPropagation();
    event.preventDefault();
  } else last = { pressed, time: event.timeStamp, x: event.clientX, y: event.clientY };
}

function filterKey(event) {
  const isHeld = event.repeat && event.key === "Enter";
  if (isHeld && event.target.matches("button:not([data-repeats]), input, select")) event.preventDefault();
}

export function ignoreRepeatedPresses(root) {
  root.addEventListener("click", filterClick, { capture: true });
  root.addEventListener("keydown", filterKey, { capture: true });
}
