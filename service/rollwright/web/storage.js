// What the browser remembers. Where storage is blocked or full, it lasts until the page closes.

function keeper(area) {
  const unsaved = new Map();
  return {
    get(key, otherwise = null) {
      try {
        return unsaved.get(key) ?? JSON.parse(area().getItem(`rollwright.${key}`)) ?? otherwise;
      } catch {
        return otherwise;
      }
    },
    set(key, value) {
      try {
        area().setItem(`rollwright.${key}`, JSON.stringify(value));
        unsaved.delete(key);
      } catch {
        unsaved.set(key, value);
      }
    },
  };
}

export const inBrowser = keeper(() => localStorage);
export const inTab = keeper(() => sessionStorage);
