// What the user can do to the games. Each is one step, given as the entries before and after it.
import * as api from "./api.js";
import { gameOf, isInAnotherGame, refresh } from "./games.js";
import { entries, files, inOrder, perform, tick } from "./state.js";

const nameOf = (key) => entries.get(key).record.path?.split(/[/\\]/).pop() ?? "the typed board";
const withFields = (entry, fields) => ({ ...entry, record: { ...entry.record, ...fields } });

// The step covers every picture of the game, so that it cannot be undone once any of them has changed elsewhere.
function changeGame(label, key, change) {
  return perform(label, async () => {
    await refresh();
    const game = gameOf(key);
    const after = await change(game);
    return game.map((entry, index) => [entry, after[index]]);
  });
}

const changeEach = (label, key, change) => changeGame(label, key, (game) => game.map(change));

export function correct(key, edits) {
  return changeGame(`${edits.confirmed ? "Confirmed" : "Corrected"} ${nameOf(key)}`, key, async (game) => {
    const records = await api.correct(game, key, edits);
    return game.map((entry, index) => ({ ...entry, record: records[index] }));
  });
}

// The picture is read again, and the new reading takes the place of the old one and its corrections.
export async function reframe(key, region, signal) {
  const { path, taken_at: takenAt, apart } = entries.get(key).record;
  const { record, preview } = await api.read({ file: files.get(key), name: path, takenAt }, { region }, signal);
  if (!record.board) throw new Error(record.message);
  const framed = (entry) => ({ ...entry, record: { ...record, apart }, preview });
  await changeEach(`Read ${nameOf(key)} again`, key, (entry) => (entry.key === key ? framed(entry) : entry));
}

// A game is only marked, so that adding it again does not bring it back. A recording that has other games stays.
export function remove(key) {
  return changeEach(`Removed ${nameOf(key)}`, key, (entry) => {
    if (isInAnotherGame(entry.key, key)) return entry;
    return entry.record.board && entry.record.path !== null && entry.key !== "example" ? { ...entry, removed: true } : null;
  });
}

export const restore = (key) => changeEach(`Restored ${nameOf(key)}`, key, (entry) => ({ ...entry, removed: false }));

export function separate(keys) {
  const [last, apart] = [keys[keys.length - 1], tick().toString(16)];
  return changeEach(`Set ${nameOf(last)} apart`, last, (entry) => (keys.includes(entry.key) ? withFields(entry, { apart }) : entry));
}

export const rejoin = (key) => changeEach(`Let ${nameOf(key)} join again`, key, (entry) => withFields(entry, { apart: null }));

// A page with a collection does not offer this.
export const clear = () => perform("Cleared the list", () => inOrder().map((entry) => [entry, null]));

export async function addTyped(edits) {
  const [record, now] = [await api.typed(edits), tick()];
  const entry = { key: `typed ${now}`, order: now, batch: now, record, removed: false };
  await perform("Typed a board", () => [[null, entry]]);
  return entry.key;
}
