// Views describe the page with `h`, and `patch` changes only what differs, so focus, scroll position and
// running animations survive an update. A string always becomes a text node: nothing here parses markup.

const SVG = "http://www.w3.org/2000/svg";
const LIVE_PROPERTIES = ["value", "checked"];
const drawn = new WeakMap();

/** `h("button.primary", {onclick}, "Start")`. The properties are optional; null and false draw nothing. */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const first = children[0];
  const hasProps = first?.constructor === Object && !first.isElement;
  const props = hasProps ? { ...children.shift() } : {};
  const names = [...classes, ...[props.class].flat()].filter(Boolean);
  props.class = names.join(" ") || null;
  return { isElement: true, tag, props, children };
}

// A child is identified by its `key`, or else by its index in the view, where empty siblings also count.
function* keyed(children, path = "") {
  for (const [index, child] of children.entries()) {
    if (Array.isArray(child)) yield* keyed(child, `${path}${index}.`);
    else if (child?.isElement) yield [`${child.tag} ${child.props.key ?? `@${path}${index}`}`, child];
    else if (child || child === 0) yield [`#text ${path}${index}`, String(child)];
  }
}

export function patch(parent, children) {
  const wanted = new Map(keyed(children));
  const kept = new Map();
  for (const node of [...parent.childNodes]) {
    const key = drawn.get(node)?.key;
    if (wanted.has(key)) kept.set(key, node);
    else node.remove();
  }
  let cursor = parent.firstChild;
  for (const [key, child] of wanted) {
    const node = kept.get(key) ?? create(parent, child);
    const before = drawn.get(node)?.child;
    if (child !== before && child.isElement) update(node, before?.props ?? {}, child);
    else if (child !== before) node.data = child;
    drawn.set(node, { key, child });
    if (node === cursor) cursor = cursor.nextSibling;
    else parent.insertBefore(node, cursor);
    if (!kept.has(key) && child.props?.created) queueMicrotask(() => child.props.created(node));
  }
}

function create(parent, child) {
  if (!child.isElement) return document.createTextNode("");
  const isSvg = child.tag === "svg" || parent.namespaceURI === SVG;
  return isSvg ? document.createElementNS(SVG, child.tag) : document.createElement(child.tag);
}

function update(node, before, { props, children }) {
  for (const name of Object.keys({ ...before, ...props })) {
    if (props[name] !== before[name]) assign(node, name, props[name], before[name]);
  }
  patch(node, children);
  // Last, because a select needs its options and a slider its range.
  for (const name of LIVE_PROPERTIES) {
    if (name in props && String(node[name]) !== String(props[name])) node[name] = props[name];
  }
}

function assign(node, name, value, before) {
  if (name === "key" || name === "created" || LIVE_PROPERTIES.includes(name)) return;
  if (name.startsWith("on")) node[name] = value || null;
  else if (name === "vars") assignVars(node, value ?? {}, before ?? {});
  else if (value == null || (value === false && !name.startsWith("aria-"))) node.removeAttribute(name);
  else node.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : value);
}

// The Content-Security-Policy forbids style attributes, so views pass CSS custom properties instead.
function assignVars(node, vars, before) {
  for (const name of Object.keys({ ...before, ...vars })) {
    if (vars[name] !== before[name]) node.style.setProperty(`--${name}`, vars[name] ?? "");
  }
}
