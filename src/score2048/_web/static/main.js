// Starts the page, and connects its controls to the other modules.
import * as api from "./api.js";
import { checkNext, drawListing, reveal } from "./listing.js";
import { ignoreSecondTap } from "./modals.js";
import { announce, notify, reporting } from "./notices.js";
import { fromDrop, fromFiles, fromFolder } from "./picking.js";
import { askBoard } from "./questions.js";
import { discard, enqueue, queue, resume, stop } from "./queue.js";
import { recovered, saveOnLeaving } from "./reloading.js";
import { addTyped, changed, changes, clear, removals, results, undoRemoval } from "./results.js";
import { download, drawToolbar } from "./toolbar.js";

const $ = (id) => document.getElementById(id);
const on = (target, type, handler) => target?.addEventListener(type, reporting(handler));
const isDialogOpen = () => document.querySelector("dialog[open]");
let batches = 0;

function add(items) {
  const batch = ++batches;
  enqueue(items.map((item) => ({ ...item, batch })));
}

function typeBoard() {
  askBoard(null, "", async (edits, close) => {
    const result = await addTyped(edits, ++batches);
    close();
    announce([result]);
    (await reveal([result])).focus(".card");
  });
}

queue.onFinish = (answered) => {
  if (answered.length) announce(answered);
  if (answered.length === 1 && results.includes(answered[0]) && !isDialogOpen()) reveal(answered);
};

const BUTTONS = {
  "pick-files": () => $("files").click(),
  "pick-folder": () => $("folder").click(),
  "type-board": typeBoard,
  example: async () => add(fromFiles([await api.example()])),
  "to-check": checkNext,
  stop: () => {
    ignoreSecondTap();
    stop();
  },
  resume,
  discard,
  clear: async () => {
    ignoreSecondTap();
    await clear();
    $("bring-back").focus();
  },
  "bring-back": undoRemoval,
  "forget-removed": () => {
    removals.length = 0;
    changed();
  },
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

on(changes, "change", () => {
  drawListing();
  drawToolbar();
});
results.push(...recovered());
saveOnLeaving();
try {
  results.unshift(...(await api.collection()));
} catch (error) {
  notify(error.message);
}
changed();
