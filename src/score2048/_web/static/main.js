// Starts the page, and connects its controls to the other modules.
import { addTyped, clear, redo, undo } from "./actions.js";
import * as api from "./api.js";
import { checkNext, drawListing, reveal } from "./listing.js";
import { topDialog } from "./modals.js";
import { announce, clearNotice, counted, notify, reporting, tellStep } from "./notices.js";
import { fromDrop, fromFiles, fromFolder } from "./picking.js";
import { askBoard } from "./questions.js";
import { discard, enqueue, queue, resume, stop } from "./queue.js";
import { recover, saveAsItChanges } from "./reloading.js";
import { emit, events, tick } from "./tab.js";
import { download, drawToolbar } from "./toolbar.js";
import { idsOf, refresh, removedIds, view } from "./view.js";

const RETRY_AFTER = 2000; // milliseconds
const $ = (id) => document.getElementById(id);
const on = (target, type, handler) => target?.addEventListener(type, reporting(handler));
let retry = null;

function add(items) {
  const batch = tick();
  clearNotice();
  enqueue(items.map((item) => ({ ...item, batch })));
}

function typeBoard() {
  askBoard({ board: "", score: "" }, async (typed, close) => {
    const ids = await addTyped(typed);
    close();
    const card = await reveal(ids);
    card.announce();
    card.focus(".card");
  });
}

queue.onFinish = reporting(async (ids) => {
  await refresh();
  const removed = new Set(view.removed.flat());
  const count = ids.filter((id) => removed.has(id)).length;
  if (count) notify(`${counted(count, "picture")} of removed games ${count === 1 ? "stays" : "stay"} out of the list`);
  if (ids.length === 1 && !count && !topDialog()) (await reveal(ids)).announce(); // one picture would be lost in a long list
  else announce(`${counted(ids.length, "file")} read`);
});

const BUTTONS = {
  "pick-files": () => $("files").click(),
  "pick-folder": () => $("folder").click(),
  "type-board": typeBoard,
  example: async () => add([{ name: "example.png", file: await api.example(), isExample: true }]),
  "to-check": checkNext,
  removed: () => reveal(removedIds()),
  clear: () => clear().then(() => $("undo").focus()),
  stop,
  resume,
  discard,
  undo,
  redo,
};
for (const [id, action] of Object.entries(BUTTONS)) on($(id), "click", action);
for (const button of document.querySelectorAll("[data-format]")) on(button, "click", () => download(button.dataset.format));

for (const [input, listed] of [[$("files"), fromFiles], [$("folder"), fromFolder]]) {
  on(input, "change", () => {
    add(listed(input.files));
    input.value = ""; // so that the same file can be picked again
  });
}

on(document, "paste", ({ target, clipboardData }) => {
  // A spreadsheet's cells come with a picture of themselves, but in a field the text is meant.
  if (target.matches?.("input, textarea")) return;
  if (clipboardData.files.length) add(fromFiles(clipboardData.files));
  else notify("there is no picture on the clipboard");
});

const hasFiles = (event) => event.dataTransfer.types.includes("Files");
on(document, "dragover", (event) => {
  if (!hasFiles(event)) return;
  event.preventDefault();
  document.body.classList.add("dragging");
});
on(document, "dragleave", () => document.body.classList.remove("dragging"));
on(document, "drop", async (event) => {
  if (!hasFiles(event)) return;
  event.preventDefault();
  document.body.classList.remove("dragging");
  add(await fromDrop(event.dataTransfer));
});

on($("overview"), "click", ({ target }) => target.id === "no-games" && reveal(idsOf("no-game")));
on(document, "keydown", (event) => {
  const key = (event.ctrlKey || event.metaKey) && event.key.toLowerCase();
  if (!["z", "y"].includes(key) || event.target.matches("input, textarea") || topDialog()?.matches(".question, .full")) return;
  event.preventDefault();
  return key === "y" || event.shiftKey ? redo() : undo();
});

// Whatever lies outside an open dialog is dimmed and cannot be pressed.
on(document, "dialogs", () => {
  const homes = { notice: topDialog(), steps: document.querySelector("#card-dialog[open]") };
  for (const [id, dialog] of Object.entries(homes)) {
    const home = dialog ?? document.querySelector("main");
    if ($(id).parentElement !== home) home.append($(id));
  }
});

on(events, "open", ({ detail }) => reveal(detail));
on(events, "step", ({ detail }) => {
  clearNotice();
  tellStep(detail);
  drawToolbar();
});
on(events, "change", () => {
  drawListing();
  drawToolbar();
});

// A change whose answer was lost may have been saved, and other tabs and programs change the collection too.
const catchUp = () => api.settings.collection && emit("stale");
on(window, "focus", catchUp);
on(document, "visibilitychange", () => document.hidden || catchUp());
on(events, "lost", () => {
  clearTimeout(retry);
  retry = setTimeout(reporting(reconnect), RETRY_AFTER);
});

async function reconnect() {
  emit("stale");
  await refresh();
  clearNotice();
}

recover();
saveAsItChanges();
emit("stale");
