// What the user can do. The server makes each decision, and saves it in the collection or gives it to the tab to hold.
// A step that can be undone is { label, decision }, with the decision's id, or { label, cleared }, with what was held.
import * as api from "./api.js";
import { emit, hold, idOf, inTurn, joined, nothing, tab, tick } from "./tab.js";

const MAX_STEPS = 100;

async function change(route, request) {
  const { held, ...answer } = await api.ask(route, request);
  hold(held);
  return answer;
}

function record(step) {
  Object.assign(tab, { done: [...tab.done, step].slice(-MAX_STEPS), undone: [] });
  emit("step", step.label);
}

// A request that changes nothing is no step.
function decide(label, route, request) {
  return inTurn(async () => {
    const { decision } = await change(route, request);
    if (decision) record({ label, decision });
  });
}

// A picture that is here already keeps its order, and moves to the new batch.
function place(id, { order = tick(), batch = order }) {
  tab.places[id] = { order: tab.places[id]?.order ?? order, batch };
  return id;
}

// Each of these three returns the ids of what it added. Adding is no step.
export function addUpload({ id, held, previews }, when) {
  return inTurn(() => {
    place(id, when);
    Object.assign(tab.previews, previews);
    hold(joined(tab.held, held));
    return [id];
  });
}

function add(route, request, when) {
  return inTurn(async () => {
    const { held, ids } = await api.ask(route, request);
    for (const id of ids) place(id, when);
    hold(held);
    return ids;
  });
}

export const addRecords = (records, batch) => add("merge", { records }, { batch });
export const addTyped = (typed) => add("typed", typed, {});

export function correct({ id, name }, changes) {
  return decide(`${changes.confirmed ? "Confirmed" : "Corrected"} ${name}`, "correct", { id, ...changes });
}

export function frame({ name }, { record, previews }) {
  Object.assign(tab.previews, previews);
  return decide(`Read ${name} again`, "frame", { record, previews });
}

export function regroup({ name }, verb, ids) {
  const labels = {
    remove: `Removed ${name}`,
    restore: `Restored ${name}`,
    separate: `Split the game of ${name}`,
    join: `Joined ${name} to another game`,
    rejoin: `Regrouped ${name}`,
  };
  return decide(labels[verb], "regroup", { verb, ids });
}

// A picture with no board is no game, so nothing is remembered of it.
export function dismiss(id) {
  return inTurn(() => hold({ ...tab.held, boardless: tab.held.boardless.filter((record) => idOf(record) !== id) }));
}

function emptied() {
  const { held, places } = tab;
  tab.places = {};
  hold(nothing());
  return { held, places };
}

function refill({ held, places }) {
  Object.assign(tab.places, places);
  hold(joined(held, tab.held));
}

// A page with a collection does not offer this.
export const clear = () => inTurn(() => record({ label: "Cleared the list", cleared: emptied() }));

function travel(route, from, to, onClear) {
  return inTurn(async () => {
    const step = tab[from][tab[from].length - 1];
    if (!step) return;
    if (step.decision) await change(route, { decision: step.decision });
    else onClear(step);
    tab[to].push(tab[from].pop());
    emit("step", `${route === "undo" ? "Undone" : "Redone"}: ${step.label}`);
  });
}

export const undo = () => travel("undo", "done", "undone", ({ cleared }) => refill(cleared));
export const redo = () => travel("redo", "undone", "done", (step) => (step.cleared = emptied()));
