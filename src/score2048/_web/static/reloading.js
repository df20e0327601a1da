// Carries the state over a reload in the tab's session storage, which the browser clears when the tab is closed.
// A phone may drop a tab without any event, so the state is saved as it changes.
import { settings } from "./api.js";
import { notify } from "./notices.js";
import { unread } from "./queue.js";
import { entries, events, isKept, steps } from "./state.js";

const KEY = `score2048 ${settings.collection}`;
const SAVED_WITHIN = 500; // milliseconds; saving is slow for a long list
const NO_STEPS = { done: [], undone: [] };
let timer = null;
let hasWarned = false;

export function recover() {
  try {
    const saved = JSON.parse(sessionStorage.getItem(KEY));
    for (const entry of saved.entries) entries.set(entry.key, entry);
    Object.assign(steps, saved.steps);
  } catch {
    // Nothing was saved, or storage is switched off.
  }
}

function store(content, { previews }) {
  try {
    sessionStorage.setItem(KEY, JSON.stringify(content, (name, value) => (name === "preview" && !previews ? null : value)));
    return true;
  } catch {
    return false; // browsers allow about 5 MB
  }
}

// Returns whether the records fitted. They are worth more than the steps, and those more than the previews.
function save() {
  timer = clearTimeout(timer);
  const own = [...entries.values()].filter((entry) => !isKept(entry));
  const fits = [true, false].some((previews) => store({ entries: own, steps }, { previews }));
  if (fits || store({ entries: own, steps: NO_STEPS }, { previews: false }) || !own.length) return true;
  store({ entries: [], steps: NO_STEPS }, {});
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
