// Carries the results over a reload in the tab's session storage, which the browser clears when the tab is closed.
import { unread } from "./queue.js";
import { finished } from "./results.js";

const KEY = "score2048-results";

export function recovered() {
  try {
    return JSON.parse(sessionStorage.getItem(KEY)) ?? [];
  } catch {
    return []; // storage is switched off
  }
}

function store(content) {
  try {
    sessionStorage.setItem(KEY, JSON.stringify(content));
    return true;
  } catch {
    return false; // browsers allow about 5 MB
  }
}

// Returns whether everything fitted. If not, the records are worth more than their previews.
function save() {
  const own = finished().filter(({ kept }) => !kept);
  const whole = own.map(({ record, history, preview }) => ({ record, history, preview }));
  if (store(whole)) return true;
  if (!store(whole.map(({ preview, ...rest }) => rest))) store([]);
  return own.length === 0;
}

export function saveOnLeaving() {
  addEventListener("beforeunload", (event) => {
    if (!save() || unread()) event.preventDefault(); // the browser asks first
  });
  // Phones discard a hidden tab without warning.
  document.addEventListener("visibilitychange", () => document.hidden && save());
}
