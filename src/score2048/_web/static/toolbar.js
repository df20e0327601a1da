// The counts, the progress of reading, what is left unread or was removed, and the downloads.
import * as api from "./api.js";
import { toCheck } from "./listing.js";
import { counted, notify, sentence } from "./notices.js";
import { queue, unread } from "./queue.js";
import { finished, removals, results } from "./results.js";

const $ = (id) => document.getElementById(id);

function show(id, text) {
  $(id).hidden = !text;
  ($(id).querySelector("p") ?? $(id)).textContent = text || "";
}

export function drawToolbar() {
  const [done, doubtful] = [queue.answered.length, toCheck().length];
  $("results").hidden = results.length === 0;
  document.body.classList.toggle("has-results", results.length > 0);
  show("count", counted(finished().length, "result"));
  show("to-check", doubtful && `${doubtful} to check`);

  const total = done + queue.active + queue.waiting.length;
  $("reading").hidden = !queue.active;
  $("clear")?.toggleAttribute("hidden", queue.active > 0);
  show("progress", `${done} of ${total}`);
  Object.assign(document.querySelector("progress"), { max: total || 1, value: done });

  show("paused", queue.leftOut.length && `${sentence(queue.pause.reason)} ${leftOut(queue.leftOut.length)}.`);
  $("resume").textContent = queue.pause?.action;

  const removed = removals.at(-1)?.map(([, { record }]) => record.path ?? "the typed board");
  show("removed", removed && `Removed ${removed.length === 1 ? removed[0] : counted(removed.length, "result")}`);
}

const leftOut = (count) => `${counted(count, "file")} ${count === 1 ? "is" : "are"} left out, not yet read`;

export async function download(format) {
  const records = finished().map(({ record, preview }) => (format === "html" ? { ...record, preview } : record));
  const missing = unread();
  const href = URL.createObjectURL(await api.exported(records, format, missing));
  const part = missing ? `-${records.length}-of-${records.length + missing}` : "";
  Object.assign(document.createElement("a"), { href, download: `score2048${part}.${format}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000); // Safari asks before it starts to save
  if (missing) notify(`the download has ${counted(records.length, "result")}. ${leftOut(missing)}`);
}
