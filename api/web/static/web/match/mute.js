// The switch that stops the notices of one match.

import { get, request } from "../lib/api.js";
import { toggle } from "../lib/controls.js";
import { attempt, change, report } from "../lib/screen.js";

export function muteControl(table) {
  const path = `${table.path}/mute`;
  const state = { muted: null };
  get(path, table.signal).then((answer) => change(state, answer), report);
  const save = async (muted) => {
    change(state, { muted });
    try {
      await request(muted ? "POST" : "DELETE", path);
    } catch (error) {
      state.muted = !muted;
      throw error;
    }
  };
  const onchange = ({ target: { checked } }) => attempt(() => save(checked));
  return () =>
    toggle(
      "Mute this match",
      { checked: state.muted === true, disabled: state.muted === null, onchange },
      "You get no push or mail about it.",
    );
}
