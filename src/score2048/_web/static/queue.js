// Sends files to the server a few at a time. An item, as picking.js makes it, stays here until it has an answer.
import * as api from "./api.js";
import { notify } from "./notices.js";
import { changed, results, settle, withdraw } from "./results.js";

const UPLOADS_AT_ONCE = 3; // keeps the server's readers busy, and leaves connections free for corrections

export const queue = {
  waiting: [],
  active: 0,
  answered: [], // the results since the queue was last idle
  leftOut: [], // the items that were set aside, until the user takes them up again or discards them
  pause: null, // why they were: { reason, action }
  isStopping: false,
  onFinish() {},
};

export const unread = () => queue.active + queue.waiting.length + queue.leftOut.length;
const endsIn = ({ name }, extensions) => extensions.some((extension) => name.toLowerCase().endsWith(extension));

export function enqueue(items) {
  queue.waiting = queue.waiting.concat(items);
  queue.isStopping = false;
  while (queue.waiting.length && queue.active < UPLOADS_AT_ONCE) work();
  changed();
}

export const resume = () => enqueue(queue.leftOut.splice(0));
export const stop = () => setAside([], { reason: "stopped", action: "Continue" });

export function discard() {
  queue.leftOut = [];
  changed();
}

function setAside(items, pause) {
  Object.assign(queue, { leftOut: [...items, ...queue.leftOut, ...queue.waiting], waiting: [], pause, isStopping: true });
  changed();
}

async function work() {
  queue.active += 1;
  while (queue.waiting.length) await send(queue.waiting.shift());
  queue.active -= 1;
  changed();
  if (!queue.active) queue.onFinish(queue.answered.splice(0));
}

async function send(item) {
  const result = { ...item };
  results.push(result);
  changed();
  try {
    if (item.problem) throw new Error(item.problem);
    if (item.contents) expand(result, await api.searched(item));
    else if (endsIn(item, api.settings.zips)) expand(result, await api.unzipped(item));
    else if (endsIn(item, [".json", ".jsonl"])) await load(result);
    else if (endsIn(item, api.settings.videos)) queue.answered.push(settle(result, await api.readVideo(item)));
    else queue.answered.push(settle(result, await api.read(item)));
  } catch (error) {
    if (error instanceof api.Unreachable) {
      withdraw(result);
      setAside([item], { reason: error.message, action: "Retry" });
    } else {
      const record = { ...api.settings.errorRecord, path: item.name, message: error.message };
      queue.answered.push(settle(result, { record }));
    }
  }
}

// A folder or a zip gives way to its pictures.
function expand(container, { members, skipped }) {
  if (skipped || !members.length) notify(skipped || "there are no pictures in that folder");
  withdraw(container);
  const items = members.map((member) => ({ ...member, batch: container.batch }));
  if (queue.isStopping) setAside(items, queue.pause);
  else enqueue(items.concat(queue.waiting.splice(0)));
}

async function load(download) {
  const answers = await api.imported(download);
  withdraw(download);
  for (const answer of answers) {
    const result = { batch: download.batch };
    results.push(result);
    queue.answered.push(settle(result, answer));
  }
}
