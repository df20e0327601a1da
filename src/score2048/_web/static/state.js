// The page's state: an entry for each picture, and the steps that can be undone and redone.
//
// An entry is { key, order, batch, record, removed, preview }, and is replaced rather than changed. Its record has only its
// own corrections. A step is { label, changes }, and each change is a pair of one picture's entries, before and after, with
// null for none. Doing, undoing and redoing all go through `apply`, which saves first, so the page never runs ahead of the
// collection.
import * as api from "./api.js";

const MAX_STEPS = 100;

export const entries = new Map();
export const files = new Map(); // by key; a reload loses them
export const steps = { done: [], undone: [] };
export const events = new EventTarget();
let clock = Date.now() * 1000;
let lastTurn = Promise.resolve();

export const tick = () => ++clock; // it goes on rising after a reload
export const changed = () => events.dispatchEvent(new Event("change"));
export const inOrder = () => [...entries.values()].sort((a, b) => a.order - b.order);
export const listed = () => inOrder().filter(({ removed }) => !removed);

// A collection knows a picture by its digest alone. What else the page holds, such as the example, has another key.
export const belongsToCollection = (entry) => Boolean(entry) && entry.key === entry.record.sha256;
export const isKept = (entry) => belongsToCollection(entry) && entry.record.board !== null;

function keyOf({ sha256, path, message, board, in_game: score }) {
  if (!sha256) return JSON.stringify([path, message, board, score]);
  return api.settings.collection ? sha256 : `${sha256} ${path}`;
}

// Adding is no step: a picture that is here already keeps its place, and whatever was decided about it. Returns the keys.
export function add(answers, { order, batch, file, key: ownKey }) {
  const removedDigests = new Set(inOrder().flatMap(({ removed, record }) => (removed && record.sha256) || []));
  return answers.map((answer) => {
    const key = ownKey ?? keyOf(answer.record);
    const [known, entry] = [entries.get(key), { ...answer, key, order: order ?? tick(), batch }];
    entry.removed ||= !api.settings.collection && removedDigests.has(answer.record.sha256); // under another name
    entries.set(key, known ? { ...merged(known, entry), batch } : entry);
    if (file) files.set(key, file);
    return key;
  });
}

function merged(known, entry) {
  const preview = entry.preview ?? known.preview;
  if (isKept(entry)) return { ...entry, order: known.order, preview }; // the collection has merged them
  const stamp = ({ record }) => record.corrected_at ?? (record.corrections.length ? "0" : "");
  const isLess = known.record.timeline && !entry.record.timeline; // it is one game of that recording
  if (isLess || stamp(known) > stamp(entry)) return { ...known, preview: known.preview ?? preview };
  return { ...known, record: { ...entry.record, apart: known.record.apart ?? entry.record.apart }, preview };
}

// Takes over what other tabs and programs have done to the collection.
export async function sync() {
  const [before, stored] = [new Map(entries), await api.collection()];
  const isUntouched = (key) => entries.get(key) === before.get(key); // or else the answer is already out of date
  const keys = new Set(stored.map(({ record }) => record.sha256));
  for (const [key, entry] of before) if (isKept(entry) && !keys.has(key) && isUntouched(key)) entries.delete(key);
  for (const { record, removed } of stored.filter(({ record }) => isUntouched(record.sha256))) {
    const known = entries.get(record.sha256);
    if (known?.removed === removed && JSON.stringify(known.record) === JSON.stringify(record)) continue;
    const preview = String(known?.record.region) === String(record.region) ? known.preview : null;
    entries.set(record.sha256, { key: record.sha256, order: tick(), batch: 0, ...known, record, removed, preview });
  }
  changed();
}

function decided({ removed, record }) {
  const corrected = record.corrections.length && [record.corrections, record.board, record.in_game];
  return JSON.stringify([removed, corrected, record.apart, record.region]);
}

// Throws a Conflict, and changes nothing, if any of the pictures is no longer as it was before.
async function apply(changes) {
  const isOutdated = ([before]) => before && entries.has(before.key) && decided(entries.get(before.key)) !== decided(before);
  if (changes.some(isOutdated)) throw new api.Conflict("the game was changed elsewhere");
  await api.save(changes.filter((pair) => pair.every(belongsToCollection)));
  for (const [before, after] of changes.filter(([before, after]) => before !== after)) {
    const present = entries.get((before ?? after).key);
    if (!after) entries.delete(before.key);
    else if (before || !present) entries.set(after.key, { ...after, preview: after.preview ?? present?.preview });
    else if (!isKept(present)) entries.set(after.key, merged(after, present)); // it was cleared, and has been added again
  }
}

// Each step starts from what the one before it left, however slow the server is.
function inTurn(work) {
  const done = lastTurn.then(work).finally(changed);
  lastTurn = done.catch(() => {});
  return done;
}

function report(message) {
  events.dispatchEvent(new CustomEvent("step", { detail: message }));
}

// `plan` gives the changes. It is asked again if it started from a state that another tab has left behind.
export function perform(label, plan) {
  async function attempt() {
    const changes = await plan();
    await apply(changes);
    Object.assign(steps, { done: [...steps.done, { label, changes }].slice(-MAX_STEPS), undone: [] });
    report(label);
  }
  return inTurn(() => attempt().catch((error) => (error instanceof api.Conflict ? sync().then(attempt) : Promise.reject(error))));
}

function travel(from, to, verb, inDirection) {
  return inTurn(async () => {
    const step = steps[from][steps[from].length - 1];
    if (!step) return;
    try {
      await apply(step.changes.map(inDirection));
    } catch (error) {
      if (!(error instanceof api.Conflict)) throw error;
      steps[from].pop();
      await sync();
      throw new Error(`nothing was ${verb.toLowerCase()}: the game has been changed elsewhere since, and that change is kept`);
    }
    steps[to].push(steps[from].pop());
    report(`${verb}: ${step.label}`);
  });
}

export const undo = () => travel("done", "undone", "Undone", ([before, after]) => [after, before]);
export const redo = () => travel("undone", "done", "Redone", (change) => change);
