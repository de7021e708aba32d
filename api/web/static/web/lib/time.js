// The server's time. A device's own clock can be minutes or hours off.

/** Milliseconds since 1970, by the server's clock. */
export const serverNow = () => Date.now();

export const secondsUntil = (time) => Math.max(0, Math.ceil((Date.parse(time) - serverNow()) / 1000));
