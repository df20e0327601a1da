// What the server makes of the tab and the collection. It is asked again after each change.
import * as api from "./api.js";
import { emit, events } from "./tab.js";

// `html` is the overview, and `ids` has the picture for each number in it. `rows` has the { id, kind } of each game and of
// each picture that has none, and `removed` the ids of each removed game's pictures. `revision` is that of what was asked.
export const view = { html: "", ids: [], games: 0, rows: [], removed: [], revision: 0 };
let revision = 0;
let lastRefresh = Promise.resolve();

events.addEventListener("stale", () => {
  revision++;
  emit("change");
});

export const isStale = () => view.revision < revision;

async function fetchView() {
  if (!isStale()) return;
  Object.assign(view, { revision }, await api.ask("view"));
  emit("change");
}

export const refresh = () => (lastRefresh = lastRefresh.catch(() => {}).then(fetchView));

// A recording may stand for several games, and comes once.
export const idsOf = (kind) => [...new Set(view.rows.filter((row) => !kind || row.kind === kind).map(({ id }) => id))];
export const removedIds = () => [...new Set(view.removed.map(([id]) => id))];
