// Sends files to the server a few at a time. An item, as picking.js makes it, stays here until it has an answer.
import * as api from "./api.js";
import { notify } from "./notices.js";
import { add, changed, tick } from "./state.js";

const UPLOADS_AT_ONCE = 3; // keeps the server's readers busy, and leaves connections free for corrections

export const queue = {
  waiting: [],
  sending: new Map(), // each item with its AbortController
  answered: [], // the keys of the entries since the queue was last idle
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
  changed();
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
  changed();
  if (answered.length) queue.onFinish(answered);
}

async function send(item) {
  const [controller, place] = [new AbortController(), { order: tick(), batch: item.batch, file: item.file, key: item.key }];
  queue.sending.set(item, controller);
  const outcome = await outcomeOf(item, controller.signal).catch((error) => ({ error }));
  if (controller.signal.aborted) return;
  const { error, answer, answers, members, skipped } = outcome;
  if (error instanceof api.Unreachable) return setAside({ reason: error.message, action: "Retry" });
  queue.sending.delete(item);
  if (members) {
    // A folder or a zip gives way to its pictures.
    if (skipped || !members.length) notify(skipped || "there are no pictures in that folder");
    queue.waiting = members.map((member) => ({ ...member, batch: item.batch })).concat(queue.waiting);
  } else if (answers) {
    queue.answered = queue.answered.concat(add(answers, { batch: item.batch }));
  } else {
    const failure = error && { record: { ...api.settings.errorRecord, path: item.name, message: error.message }, removed: false };
    queue.answered.push(...add([answer ?? failure], place));
  }
  advance();
}

// An item with a key of its own, such as the example, stays out of the collection.
async function outcomeOf(item, signal) {
  if (item.problem) throw new Error(item.problem);
  if (item.contents) return api.searched(item);
  if (api.endsIn(item, api.settings.zips)) return api.unzipped(item, signal);
  if (api.endsIn(item, [".json", ".jsonl"])) return { answers: await api.imported(item, signal) };
  return { answer: await api.read(item, { keep: !item.key }, signal) };
}
