// Sends files to the server a few at a time. An item, as picking.js makes it, stays here until it has an answer.
import { addRecords, addUpload } from "./actions.js";
import * as api from "./api.js";
import { notify } from "./notices.js";
import { emit, files, tick } from "./tab.js";
import { refresh } from "./view.js";

const UPLOADS_AT_ONCE = 3; // keeps the server's readers busy, and leaves connections free for corrections

export const queue = {
  waiting: [],
  sending: new Map(), // each item with its AbortController
  answered: [], // the ids of the pictures since the queue was last idle
  leftOut: [], // the items that were set aside, until the user takes them up again or discards them
  pause: null, // why they were: { reason, action }
  onFinish() {},
};

export const unread = () => queue.sending.size + queue.waiting.length + queue.leftOut.length;

export function enqueue(items) {
  queue.waiting = queue.waiting.concat(items);
  advance();
}

export const resume = () => enqueue(queue.leftOut.splice(0));
export const stop = () => setAside({ reason: "stopped", action: "Continue" });

export function discard() {
  queue.leftOut = [];
  emit("change");
}

// The server stops reading a recording when its request is given up.
function setAside(pause) {
  Object.assign(queue, { leftOut: [...queue.leftOut, ...queue.sending.keys(), ...queue.waiting], waiting: [], pause });
  for (const controller of queue.sending.values()) controller.abort();
  queue.sending.clear();
  advance();
}

function advance() {
  while (queue.waiting.length && queue.sending.size < UPLOADS_AT_ONCE) send(queue.waiting.shift());
  const answered = queue.sending.size ? [] : queue.answered.splice(0);
  emit("change");
  if (answered.length) queue.onFinish(answered);
}

async function send(item) {
  const [controller, when] = [new AbortController(), { order: tick(), batch: item.batch }];
  queue.sending.set(item, controller);
  const outcome = await outcomeOf(item, when, controller.signal).catch((error) => ({ error }));
  if (controller.signal.aborted) return;
  const { error, ids, members, skipped } = outcome;
  if (error instanceof api.Unreachable) return setAside({ reason: error.message, action: "Retry" });
  if (members) {
    // A folder or a zip gives way to its pictures.
    if (skipped || !members.length) notify(skipped || "there are no pictures in that folder");
    queue.waiting = members.map((member) => ({ ...member, batch: item.batch })).concat(queue.waiting);
  } else {
    const added = ids ?? (await addUpload(failure(item, error), when));
    // Where there are cards, the placeholder stays until the view has the card.
    if (queue.sending.size + queue.waiting.length <= api.settings.few) await refresh().catch(() => {});
    queue.answered = queue.answered.concat(added);
  }
  queue.sending.delete(item);
  advance();
}

async function outcomeOf(item, when, signal) {
  if (item.problem) throw new Error(item.problem);
  if (item.contents) return api.searched(item);
  if (api.endsIn(item, api.settings.zips)) return api.unzipped(item, signal);
  if (api.endsIn(item, api.settings.exports)) return { ids: await addRecords(await api.recordsIn(item, signal), item.batch) };
  const upload = await api.read(item, { save: !item.isExample }, signal);
  files.set(upload.id, item.file);
  return { ids: await addUpload(upload, when) };
}

function failure({ name }, { message }) {
  return { id: name, held: { boardless: [{ ...api.settings.errorRecord, path: name, message }] } };
}
