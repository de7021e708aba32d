// Shows what is wrong with a field beside it, whether the browser or the server found it.

import { field } from "./controls.js";
import { h } from "./dom.js";
import { redraw } from "./screen.js";

// By the field's path in the request, such as "options.cards".
const messages = new Map();

export const clearFieldErrors = () => messages.clear();

/** A browser can't point at a field in a closed section, and would refuse the form without a word. */
export function unfold(node) {
  const section = node.parentElement?.closest("details");
  if (!section) return;
  section.open = true;
  unfold(section);
}

/** Passes `answer` on. If it is a refusal of some fields, they are marked, and the first gets the focus. */
export async function withFieldErrors(answer) {
  messages.clear();
  try {
    return await answer;
  } catch (error) {
    for (const { field, message } of error.errors ?? []) messages.set(field, message);
    redraw(showFirst);
    throw error;
  }
}

function showFirst() {
  const marked = [...document.querySelectorAll(".field-error")];
  marked.forEach(unfold);
  marked[0]?.closest("label, details").querySelector("input, select")?.focus();
}

export const fieldError = (path) => messages.has(path) && h("strong.field-error", messages.get(path));

/** Like `field`, for the part of a request at `path`. Editing it clears its error and those of its groups. */
export function checkedField(path, label, { tag, props, children }, hint) {
  const oninvalid = ({ target }) => {
    messages.set(path, target.validationMessage);
    redraw();
  };
  const oninput = (event) => {
    for (const each of messages.keys()) if (`${path}.`.startsWith(`${each}.`)) messages.delete(each);
    props.oninput(event);
  };
  const control = h(tag, { ...props, oninput, oninvalid, "aria-invalid": messages.has(path) }, ...children);
  return field(label, control, (hint || messages.has(path)) && [fieldError(path), hint]);
}
