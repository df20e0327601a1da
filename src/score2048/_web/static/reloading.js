// Carries what the tab holds over a reload in the tab's session storage, which the browser clears when the tab is closed.
// A phone may drop a tab without any event, so it is saved as it changes.
import { settings } from "./api.js";
import { notify } from "./notices.js";
import { unread } from "./queue.js";
import { events, tab } from "./tab.js";

const KEY = `score2048 tab ${settings.collection}`;
const SAVED_WITHIN = 500; // milliseconds; saving is slow for a long list
let timer = null;
let hasWarned = false;

export function recover() {
  try {
    Object.assign(tab, JSON.parse(sessionStorage.getItem(KEY)));
  } catch {
    // Nothing was saved, or storage is switched off.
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

// Returns whether the results fitted. They are worth more than the steps, and those more than the previews.
function save() {
  timer = clearTimeout(timer);
  const { held, places, done, undone } = tab;
  if ([tab, { held, places, done, undone }, { held, places }].some(store)) return true;
  store({});
  if (!held.observations.length && !held.boardless.length) return true;
  if (!hasWarned) notify("the browser cannot keep these results over a reload: download them as JSON");
  hasWarned = true;
  return false;
}

export function saveAsItChanges() {
  events.addEventListener("change", () => (timer ??= setTimeout(save, SAVED_WITHIN * (unread() ? 10 : 1))));
  addEventListener("pagehide", save);
  document.addEventListener("visibilitychange", () => document.hidden && save());
  addEventListener("beforeunload", (event) => (!save() || unread()) && event.preventDefault()); // where it can, the browser asks
}
