// The browser's storage. Where it is blocked, as in another site's frame, a stand-in lasts as long as the page.

/** @typedef {Pick<Storage, "getItem" | "setItem" | "removeItem"> & {keys: () => string[], lasting: boolean}} Store */

/** @param {"localStorage" | "sessionStorage"} name @returns {Store} */
function open(name) {
  try {
    const storage = window[name];
    storage.setItem("probe", "");
    storage.removeItem("probe");
    return {
      getItem: (key) => storage.getItem(key),
      setItem: (key, value) => storage.setItem(key, value),
      removeItem: (key) => storage.removeItem(key),
      keys: () => Object.keys(storage),
      lasting: true,
    };
  } catch {
    return inMemory();
  }
}

/** @returns {Store} */
function inMemory() {
  const items = new Map();
  return {
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, value) => items.set(key, value),
    removeItem: (key) => items.delete(key),
    keys: () => [...items.keys()],
    lasting: false,
  };
}

export const deviceStorage = open("localStorage");
export const tabStorage = open("sessionStorage");
