/** Turns `open(table)`, which returns a view with its own state, into a view that opens when it is first drawn. */
export function perTable(open) {
  const views = new WeakMap();
  return (table) => {
    if (!views.has(table)) views.set(table, open(table));
    return views.get(table)();
  };
}
