import { h } from "./dom.js";
import { attempt, change, notify, redraw } from "./screen.js";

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

export const field = (label, control, hint) =>
  h("label.field", h("span.field-name", label), control, hint && h("small", hint));

/** `choices` are `[value, label]` pairs. */
export const select = (props, choices) =>
  h(
    "select",
    props,
    choices.map(([value, label]) => h("option", { value }, label)),
  );

export function copyable(label, text) {
  const copy = async (event) => {
    event.target.parentElement.querySelector("input").select();
    try {
      await navigator.clipboard.writeText(text);
      notify("Copied.");
    } catch {
      notify("Selected. Copy it with your keyboard or by holding a finger on it.");
    }
  };
  return h(
    "div.row.joined",
    h("input", { readonly: true, value: text, "aria-label": label }),
    button("", { onclick: copy }, "Copy"),
  );
}

let question = null;

/** Ask before something that can't be undone. */
export function confirmFirst(title, text, label, job) {
  question = { title, text, label, job };
  redraw();
}

export function confirmation() {
  if (!question) return null;
  const { title, text, label, job } = question;
  const answer = (agreed) => (event) => {
    event.target.closest("dialog").close();
    dismiss();
    if (agreed) attempt(job);
  };
  const dismiss = () => {
    question = null;
    redraw();
  };
  return h(
    "dialog.panel",
    { created: (dialog) => dialog.showModal(), oncancel: dismiss, "aria-labelledby": "question" },
    h("h2", { id: "question" }, title),
    h("p", text),
    h(
      "div.row.end",
      button("", { onclick: answer(false) }, "Cancel"),
      button(".danger", { onclick: answer(true) }, label),
    ),
  );
}
