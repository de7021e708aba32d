// The server's time. A device's own clock can be minutes or hours off.

import { client } from "./api.js";

/** Milliseconds since 1970, by the server's clock. */
export const serverNow = () => client.clock.now();

export const secondsUntil = (time) => client.clock.secondsUntil(time);
