// Sends files to the server a few at a time. An item, as picking.js makes it, stays here until it has an answer.
import * as api from "./api.js";
import { notify } from "./notices.js";
import { changed, results, settle, withdraw } from "./results.js";

const UPLOADS_AT_ONCE = 3; // keeps the server's readers busy, and leaves connections free for corrections

export const queue = {
  waiting: [],
  active: 0,
  answered: [], // the results of this run
  pause: null, // why nothing more is sent: { reason, action }
  onFinish() {},
};

const endsIn = ({ name }, extensions) => extensions.some((extension) => name.toLowerCase().endsWith(extension));
export const unread = () => queue.waiting.length + queue.active;

export function enqueue(items) {
  queue.waiting = queue.waiting.concat(items);
  resume();
}

export function resume() {
  queue.pause = null;
  while (queue.waiting.length && queue.active < UPLOADS_AT_ONCE) work();
  changed();
}

export function stop() {
  queue.pause = { reason: "stopped", action: "Continue" };
  changed();
}

export function abandon() {
  queue.waiting = [];
  if (!queue.active) queue.answered = [];
  changed();
}

async function work() {
  queue.active += 1;
  while (queue.waiting.length && !queue.pause) await send(queue.waiting.shift());
  queue.active -= 1;
  changed();
  if (!unread()) queue.onFinish(queue.answered.splice(0));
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
    else queue.answered.push(settle(result, await api.read(item)));
  } catch (error) {
    if (error instanceof api.Unreachable) {
      withdraw(result);
      queue.waiting.unshift(item);
      queue.pause = { reason: error.message, action: "Retry" };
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
  queue.waiting = members.map((member) => ({ ...member, batch: container.batch })).concat(queue.waiting);
  if (!queue.pause) resume();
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
