// The page's state: the results, and what it takes to undo a change to them. The server does all the scoring.
//
// A result has the keys of the server's answer (record, card, preview, kept), and may have the `file`
// that it was read from and its `history` of earlier records. It has no record while it is being read.
import * as api from "./api.js";
import { notify } from "./notices.js";

export const results = []; // in the order in which they were added, which downloads keep
export const removals = []; // each is a list of [index, result]
export const changes = new EventTarget();
let lastChange = Promise.resolve();

export const finished = () => results.filter((result) => result.record);
export const changed = () => changes.dispatchEvent(new Event("change"));

// Each change starts from what the one before it left, however slow the server is.
function inTurn(change) {
  const done = lastChange.then(change).finally(changed);
  lastChange = done.catch(() => {});
  return done;
}

function update(result, answer) {
  return Object.assign(result, { card: null }, answer, { preview: answer.preview ?? result.preview });
}

export function withdraw(result) {
  if (results.includes(result)) results.splice(results.indexOf(result), 1);
}

// Gives a waiting result its answer. A picture that is here already is not listed twice, and keeps its corrections.
export function settle(result, answer) {
  const { sha256, path } = answer.record;
  if (answer.removed) {
    notify(`${path} shows a game that was removed. Undo brings it back`);
    takeOut([update(result, answer)]);
    return result;
  }
  const known = sha256 && results.find(({ record }) => record?.sha256 === sha256 && (answer.kept || record.path === path));
  if (!known) return update(result, answer);
  withdraw(result);
  known.file ??= result.file;
  known.preview ??= answer.preview;
  return answer.kept || !known.record.corrections.length ? update(known, answer) : known;
}

const correctedBesides = (result) => finished().filter((other) => other !== result && other.record.corrections.length);

export async function fetchCard(result) {
  const { record } = result;
  const answer = await api.card(record, correctedBesides(result).map((other) => other.record));
  if (result.record === record) update(result, { ...answer, record });
}

// A card shows the corrections to its picture's copies too, and only the server knows which those are.
function forgetCards(edited) {
  for (const result of finished()) if (result !== edited || correctedBesides(edited).length) result.card = null;
}

export function addTyped(edits, batch) {
  return inTurn(async () => {
    const result = update({ batch }, await api.correct(null, edits));
    results.push(result);
    return result;
  });
}

export function correct(result, edits) {
  return inTurn(async () => {
    const history = [...(result.history ?? []), result.record];
    update(result, { ...(await api.correct(result.record, edits)), history });
    forgetCards(result);
  });
}

export function undoCorrection(result) {
  return inTurn(async () => {
    if (!result.history.length) return;
    update(result, { ...(await api.keep(result.history.at(-1))), history: result.history.slice(0, -1) });
    forgetCards(result);
  });
}

function takeOut(unwanted) {
  const removal = [...results.entries()].filter(([, result]) => unwanted.includes(result));
  for (const [, result] of removal) withdraw(result);
  if (removal.length) removals.push(removal);
}

// Removes a result with the other pictures of its game.
export function remove(result) {
  return inTurn(async () => {
    const all = finished();
    if (!all.includes(result)) return;
    const indices = await api.remove(all.map(({ record }) => record), all.indexOf(result));
    takeOut(indices.map((index) => all[index]));
  });
}

// A page with a collection does not offer this.
export const clear = () => inTurn(() => takeOut(finished()));

export function undoRemoval() {
  return inTurn(async () => {
    for (const [index, result] of removals.at(-1) ?? []) {
      if (result.kept && results.some(({ record }) => record?.sha256 === result.record.sha256)) continue; // added again
      if (result.kept) await api.keep(result.record, result.preview);
      results.splice(index, 0, result);
    }
    removals.pop();
  });
}
