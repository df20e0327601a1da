// Starts the page, and connects its controls to the other modules.
import { addTyped, clear } from "./actions.js";
import * as api from "./api.js";
import { leaders, view } from "./games.js";
import { checkNext, drawListing, keysOfKind, reveal } from "./listing.js";
import { topDialog } from "./modals.js";
import { announce, counted, notify, reporting, tellStep } from "./notices.js";
import { fromDrop, fromFiles, fromFolder } from "./picking.js";
import { askBoard } from "./questions.js";
import { discard, enqueue, queue, resume, stop } from "./queue.js";
import { recover, saveAsItChanges } from "./reloading.js";
import { changed, entries, events, redo, sync, tick, undo } from "./state.js";
import { download, drawToolbar } from "./toolbar.js";

const RETRY_AFTER = 2000; // milliseconds
const $ = (id) => document.getElementById(id);
const on = (target, type, handler) => target?.addEventListener(type, reporting(handler));
let retry = null;
let syncing = null;

function add(items) {
  const batch = tick();
  enqueue(items.map((item) => ({ ...item, batch })));
}

function typeBoard() {
  askBoard({ board: "", score: "" }, async (edits, close) => {
    const key = await addTyped(edits);
    close();
    announce([entries.get(key)]);
    (await reveal([key])).focus(".card");
  });
}

queue.onFinish = reporting(async (keys) => {
  const answered = keys.map((key) => entries.get(key)).filter(Boolean);
  const removed = answered.filter((entry) => entry.removed).length;
  announce(answered);
  if (removed) notify(`${counted(removed, "picture")} of removed games ${removed === 1 ? "stays" : "stay"} out of the list`);
  if (keys.length === 1 && !topDialog()) await reveal(keys); // a single picture would be lost in a long list
});

const BUTTONS = {
  "pick-files": () => $("files").click(),
  "pick-folder": () => $("folder").click(),
  "type-board": typeBoard,
  example: async () => add([{ name: "example.png", file: await api.example(), key: "example" }]),
  "to-check": checkNext,
  removed: () => reveal(leaders(view.removed)),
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

on($("overview"), "click", ({ target }) => target.id === "no-games" && reveal(keysOfKind("no-game")));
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
on(events, "step", ({ detail }) => tellStep(detail));
on(events, "change", () => {
  drawListing();
  drawToolbar();
});

// A change whose answer was lost may have been saved, and other tabs and programs change the collection too.
const syncQuietly = () => (syncing ??= sync().catch(() => {}).finally(() => (syncing = null)));
on(api.connection, "lost", () => {
  clearTimeout(retry);
  retry = setTimeout(syncQuietly, RETRY_AFTER);
});
on(window, "focus", syncQuietly);
on(document, "visibilitychange", () => document.hidden || syncQuietly());

recover();
saveAsItChanges();
sync().catch((error) => {
  notify(error.message);
  changed();
});
