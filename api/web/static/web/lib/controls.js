import { h } from "./dom.js";
import { attempt, change, notify, redraw, status } from "./screen.js";

/** A button that stays focusable while `onclick` is missing, so keyboard focus is kept between turns. */
export function button(classes, { onclick, ...props }, ...children) {
  return h(`button${classes}`, { type: "button", "aria-disabled": !onclick, onclick, ...props }, ...children);
}

/** A button whose job sends a request. */
export const action = (classes, label, job, props = {}) =>
  button(classes, { onclick: () => attempt(job), ...props }, label);

export function form(classes, submit, ...children) {
  const onsubmit = (event) => {
    event.preventDefault();
    submit();
  };
  return h(`form${classes}`, { onsubmit }, ...children);
}

/** Properties that keep an input and `target[name]` equal. */
export const bound = (target, name) => ({
  name,
  value: target[name] ?? "",
  oninput: (event) => change(target, { [name]: event.target.value }),
});

/** An input for a code, which a phone's keyboard must not correct. */
export const codeInput = (target, name) =>
  h("input", {
    ...bound(target, name),
    required: true,
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: "false",
  });

export const field = (label, control, hint) =>
  h("label.field", h("span.field-name", label), control, hint && h("small", hint));

/** A checkbox with a name and a hint. */
export const toggle = (label, props, hint) =>
  h(
    "label.switch",
    h("input", { type: "checkbox", ...props }),
    h("span", h("span.field-name", label), h("small", hint)),
  );

/** Properties that keep a checkbox and `target[name]` equal. While it is `disabled`, it shows as off. */
export const ticked = (target, name, disabled = false) => ({
  name,
  disabled,
  checked: target[name] && !disabled,
  onchange: (event) => change(target, { [name]: event.target.checked }),
});

/** `choices` are `[value, label]` pairs. */
export const select = (props, choices) =>
  h(
    "select",
    props,
    choices.map(([value, label]) => h("option", { value }, label)),
  );

export const numberChoices = (from, to) =>
  Array.from({ length: to - from + 1 }, (_, index) => [from + index, from + index]);

/** Copy the text of an input or a textarea. It stays selected, in case the browser refuses. */
export async function copyFrom(control) {
  control.select();
  try {
    await navigator.clipboard.writeText(control.value);
    notify("Copied.");
  } catch {
    notify("Selected. Copy it with your keyboard or by holding a finger on it.");
  }
}

export function copyable(label, text) {
  const copy = (event) => copyFrom(event.target.parentElement.querySelector("input"));
  return h(
    "div.row.joined",
    h("input", { readonly: true, value: text, "aria-label": label }),
    button("", { onclick: copy }, "Copy"),
  );
}

let question = null;

/**
 * Show a dialog that runs `job` once the user agrees. `text` is a paragraph or a list of them. With `fields`,
 * which draws inputs, the dialog stays open after a refusal, so that what was typed can be corrected.
 */
export function openDialog({ title, text, fields, label, job, tone = "primary" }) {
  question = { title, text, fields, label, job, tone };
  change(status, { notice: null });
}

/** Ask before something that can't be undone. */
export const confirmFirst = (title, text, label, job) =>
  openDialog({ title, text, label, job, tone: "danger" });

export function closeDialog() {
  // Closing it before it is removed returns the focus to the button that opened it.
  document.querySelector("dialog")?.close();
  question = null;
  redraw();
}

export function dialog() {
  if (!question) return null;
  const { title, text, fields, label, job, tone } = question;
  const agree = async () => {
    if (!fields) closeDialog();
    if ((await attempt(job)) && question?.job === job) closeDialog();
  };
  return h(
    "dialog.panel",
    { created: (node) => node.showModal(), oncancel: closeDialog, "aria-labelledby": "question" },
    h("h2", { id: "question" }, title),
    [text].flat().map((paragraph) => paragraph && h("p", paragraph)),
    form(
      ".stacked",
      agree,
      fields?.(),
      status.notice?.tone === "bad" && h("p.refusal", { role: "alert" }, status.notice.text),
      h("div.row.end", button("", { onclick: closeDialog }, "Cancel"), h("button", { class: tone }, label)),
    ),
  );
}
