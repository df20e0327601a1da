// The counts, the progress of reading, what is left unread, Undo and Redo, and the downloads.
import * as api from "./api.js";
import { toCheck } from "./listing.js";
import { counted, notify, sentence } from "./notices.js";
import { queue, unread } from "./queue.js";
import { tab } from "./tab.js";
import { refresh, removedIds, view } from "./view.js";

const TYPES = { csv: "text/csv", json: "application/json", html: "text/html" };
const $ = (id) => document.getElementById(id);

function show(id, text) {
  $(id).hidden = !text;
  ($(id).querySelector("p") ?? $(id)).textContent = text || "";
}

export function drawToolbar() {
  const [done, doubtful, removed] = [queue.answered.length, toCheck().length, removedIds().length];
  const [pictures, hasResults] = [view.ids.length, view.ids.length + removed + queue.sending.size > 0];
  $("results").hidden = !hasResults;
  document.body.classList.toggle("has-results", hasResults);
  show("count", counted(view.games, "game") + (pictures === view.games ? "" : ` in ${counted(pictures, "picture")}`));
  show("to-check", doubtful && `${doubtful} to check`);
  show("removed", removed && `${removed} removed`);

  const total = done + queue.sending.size + queue.waiting.length;
  $("reading").hidden = !queue.sending.size;
  $("clear")?.toggleAttribute("hidden", queue.sending.size > 0);
  show("progress", `${done} of ${total}`);
  Object.assign(document.querySelector("progress"), { max: total || 1, value: done });

  show("paused", queue.leftOut.length && `${sentence(queue.pause.reason)} ${leftOut(queue.leftOut.length)}.`);
  $("resume").textContent = queue.pause?.action;

  $("steps").hidden = tab.done.length + tab.undone.length === 0;
  for (const [id, stack] of [["undo", tab.done], ["redo", tab.undone]]) {
    $(id).setAttribute("aria-disabled", !stack.length); // a disabled button would lose the focus
    $(id).title = stack[stack.length - 1]?.label ?? "";
  }
}

const leftOut = (count) => `${counted(count, "file")} ${count === 1 ? "is" : "are"} left out, not yet read`;

export async function download(format) {
  await refresh();
  const [pictures, missing] = [view.ids.length, unread()];
  const request = { format, unread: missing, previews: format === "html" ? tab.previews : {} };
  const href = URL.createObjectURL(new Blob([await api.ask("export", request)], { type: TYPES[format] }));
  const part = missing ? `-${pictures}-of-${pictures + missing}` : "";
  Object.assign(document.createElement("a"), { href, download: `score2048${part}.${format}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000); // Safari asks before it starts to save
  if (missing) notify(`the download has ${counted(pictures, "picture")}. ${leftOut(missing)}`);
}
