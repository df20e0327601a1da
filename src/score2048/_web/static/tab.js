// What this tab holds, and sends with each request. Only the server looks inside, and it says what is to be shown.
//
// `observations` and `decisions` are those of a collection in memory: all the games, or beside a collection's file, those
// that do not belong in it. `boardless` has the records of pictures with no board, and of files that could not be read.
export const nothing = () => ({ observations: [], decisions: [], boardless: [] });

// `places` has the { order, batch } in which each picture was added, by its id. `done` and `undone` are actions.js's.
export const tab = { held: nothing(), places: {}, previews: {}, done: [], undone: [] };
export const files = new Map(); // by id; a reload loses them
export const events = new EventTarget();
let clock = Date.now() * 1000;
let lastTurn = Promise.resolve();

export const tick = () => ++clock; // it goes on rising after a reload
export const emit = (type, detail) => events.dispatchEvent(new CustomEvent(type, { detail }));
export const idOf = ({ sha256, path }) => sha256 ?? path;
export const placeOf = (id) => tab.places[id] ?? { order: 0, batch: 0 };
const byOrder = (a, b) => placeOf(a).order - placeOf(b).order;

export const sent = () => ({ ...tab.held, order: Object.keys(tab.places).sort(byOrder) });

export function hold(held) {
  tab.held = held;
  emit("stale");
}

// Uploads end in any order, and are held in the one in which they were added.
export function joined(earlier, later) {
  const both = (name) => earlier[name].concat(later[name] ?? []);
  return {
    observations: both("observations").sort((a, b) => byOrder(a.sha256, b.sha256)),
    decisions: both("decisions"),
    boardless: [...new Map(both("boardless").map((record) => [idOf(record), record])).values()],
  };
}

// Each change starts from what the one before it left, however slow the server is.
export function inTurn(change) {
  const done = lastTurn.then(change);
  lastTurn = done.catch(() => {});
  return done;
}
