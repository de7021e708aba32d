/** @import { PatchOperation } from "./schema.js" */

/**
 * Apply the `add`, `remove` and `replace` operations of RFC 6902. The document is not changed, and the
 * result shares every part with it that the patch does not touch.
 * @template T
 * @param {T} document
 * @param {PatchOperation[]} patch
 * @returns {T}
 */
export function applyPatch(document, patch) {
  return patch.reduce((result, operation) => applied(result, keysOf(operation.path), operation), document);
}

/** @param {string} pointer */
const keysOf = (pointer) =>
  pointer
    .split("/")
    .slice(1)
    .map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"));

/**
 * @param {any} node
 * @param {string[]} keys
 * @param {PatchOperation} operation
 * @returns {any}
 */
function applied(node, [key, ...deeper], operation) {
  if (key === undefined) return operation.value;
  const op = deeper.length > 0 ? "replace" : operation.op;
  const value = applied(node[key], deeper, operation);
  if (Array.isArray(node)) {
    const copy = [...node];
    copy.splice(
      key === "-" ? node.length : Number(key),
      op === "add" ? 0 : 1,
      ...(op === "remove" ? [] : [value]),
    );
    return copy;
  }
  // A computed key, unlike an assignment, can't change the prototype.
  const copy = { ...node, [key]: value };
  if (op === "remove") delete copy[key];
  return copy;
}
