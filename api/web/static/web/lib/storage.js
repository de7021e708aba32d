// Some browsers refuse storage. The page then works until it is reloaded.

function jsonStorage(name) {
  return {
    read(key) {
      try {
        return JSON.parse(window[name].getItem(`tabletop.${key}`));
      } catch {
        return null;
      }
    },
    names() {
      try {
        return Object.keys(window[name]).flatMap((key) => key.match(/^tabletop\.(.*)/)?.[1] ?? []);
      } catch {
        return [];
      }
    },
    write(key, value) {
      try {
        if (value === null) window[name].removeItem(`tabletop.${key}`);
        else window[name].setItem(`tabletop.${key}`, JSON.stringify(value));
        return true;
      } catch {
        return false;
      }
    },
  };
}

export const browserStorage = jsonStorage("localStorage");
export const tabStorage = jsonStorage("sessionStorage");

const PRIVATE = "private.";

function privateKey(key) {
  const player = browserStorage.read("player");
  return player && `${PRIVATE}${player.id}.${key}`;
}

/**
 * What belongs to the signed-in player, such as a draft. All tabs share it, and signing out deletes it.
 * While nobody is signed in, it is empty and keeps nothing.
 */
export const playerStorage = {
  read: (key) => privateKey(key) && browserStorage.read(privateKey(key)),
  write: (key, value) => Boolean(privateKey(key)) && browserStorage.write(privateKey(key), value),
};

/** Delete what players who are no longer signed in have left in the browser and in this tab. */
export function forgetFormerPlayers() {
  const own = privateKey("");
  for (const name of browserStorage.names()) {
    if (name.startsWith(PRIVATE) && !(own && name.startsWith(own))) browserStorage.write(name, null);
  }
  const [former, present] = [tabStorage.read("owner"), browserStorage.read("player")?.id ?? null];
  if (former && former !== present) for (const name of tabStorage.names()) tabStorage.write(name, null);
  tabStorage.write("owner", present);
}

/** Release 1.0 kept card drafts in the tab. */
export function adoptTabDrafts() {
  for (const name of tabStorage.names().filter((each) => each.startsWith("draft."))) {
    playerStorage.write(name, tabStorage.read(name));
    tabStorage.write(name, null);
  }
}
