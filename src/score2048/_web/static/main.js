// The page: takes files in, reads a few at a time, and keeps the list of results.
import * as api from "./api.js";
import { askBoard } from "./dialogs.js";
import { fromDrop, fromFiles, fromFolder } from "./files.js";
import { Result } from "./result.js";

const UPLOADS_AT_ONCE = 3; // keeps the server's readers busy, and leaves connections free for corrections
const $ = (id) => document.getElementById(id);

let results = []; // in the order in which they were added, which downloads keep
const queue = [];
const progress = { active: 0, done: 0 };

const page = {
  announce: (text) => ($("announcement").textContent = text),
  notify: (text) => ($("notice").textContent = text),
  changed(result) {
    refresh();
    page.announce(result.spoken);
  },
  remove(result) {
    const index = results.indexOf(result);
    results.splice(index, 1);
    result.element.remove();
    refresh();
    const neighbour = results[index] ?? results[index - 1];
    (neighbour?.record ? neighbour : $("pick-files")).focus();
  },
};

// The latest batch goes on top, in its own order.
function newBatch() {
  const batch = document.createElement("div");
  $("cards").prepend(batch);
  return batch;
}

function add(items) {
  page.notify(items.length ? "" : "There are no pictures in that folder.");
  if (!items.length) return;
  const batch = newBatch();
  for (const item of items) queue.push({ ...item, batch });
  while (queue.length && progress.active < UPLOADS_AT_ONCE) readQueue();
  batch.firstElementChild?.scrollIntoView({ block: "nearest" });
}

async function readQueue() {
  let result;
  progress.active += 1;
  while (queue.length) {
    const { file, name, batch } = queue.shift();
    result = new Result(page);
    results.push(result);
    batch.append(result.element);
    refresh();
    await result.read(file, name);
    progress.done += 1;
  }
  progress.active -= 1;
  if (progress.active === 0) {
    page.announce(progress.done === 1 ? result.spoken : `${progress.done} files read`);
    progress.done = 0;
  }
  refresh();
}

function refresh() {
  const finished = results.filter((result) => result.record);
  const uncertain = finished.filter(({ record }) => record.status === "uncertain").length;
  const total = progress.done + progress.active + queue.length;
  $("results").hidden = results.length === 0;
  document.body.classList.toggle("has-results", results.length > 0);
  $("count").textContent = `${finished.length} result${finished.length === 1 ? "" : "s"}`;
  $("uncertain").textContent = `${uncertain} to check`;
  $("uncertain").hidden = uncertain === 0;
  $("reading").hidden = progress.active === 0;
  $("progress").textContent = `${progress.done} of ${total}`;
  Object.assign(document.querySelector("progress"), { max: total || 1, value: progress.done });
}

async function typeBoard() {
  const result = new Result(page);
  if (!(await askBoard((fields) => result.edit(fields)))) return;
  results.push(result);
  newBatch().append(result.element);
  page.changed(result);
  result.focus();
}

async function download(format) {
  const records = results.map((result) => result.record).filter(Boolean);
  const href = URL.createObjectURL(await api.exported(records, format));
  Object.assign(document.createElement("a"), { href, download: `score2048.${format}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000); // Safari asks before it starts to save
}

function goToDoubt() {
  const result = results.find(({ record }) => record?.status === "uncertain");
  result.focus(result.element.querySelector(".doubtful") ? ".doubtful" : ".card");
}

function clear() {
  queue.length = 0;
  results = [];
  $("cards").replaceChildren();
  refresh();
  $("pick-files").focus();
}

function onClick(element, action) {
  element.addEventListener("click", async () => {
    page.notify("");
    try {
      await action();
    } catch (error) {
      page.notify(api.sentence(error.message));
    }
  });
}

function onPick(input, listed) {
  input.addEventListener("change", () => {
    add(listed(input.files));
    input.value = ""; // so that the same file can be picked again
  });
}

onClick($("pick-files"), () => $("files").click());
onClick($("pick-folder"), () => $("folder").click());
onClick($("example"), async () => add(fromFiles([await api.example()])));
onClick($("type-board"), typeBoard);
onClick($("uncertain"), goToDoubt);
onClick($("stop"), () => (queue.length = 0));
onClick($("clear"), clear);
for (const button of document.querySelectorAll("[data-format]")) onClick(button, () => download(button.dataset.format));
onPick($("files"), fromFiles);
onPick($("folder"), fromFolder);

document.addEventListener("paste", (event) => {
  // A spreadsheet's cells come with a picture of themselves, but in a dialog the text is meant.
  if (document.querySelector("dialog[open]")) return;
  if (event.clipboardData.files.length) add(fromFiles(event.clipboardData.files));
  else page.notify("There is no picture on the clipboard.");
});

const hasFiles = (event) => event.dataTransfer.types.includes("Files");
document.addEventListener("dragover", (event) => {
  if (!hasFiles(event)) return;
  event.preventDefault();
  document.body.classList.add("dragging");
});
document.addEventListener("dragleave", () => document.body.classList.remove("dragging"));
document.addEventListener("drop", async (event) => {
  if (!hasFiles(event)) return;
  event.preventDefault();
  document.body.classList.remove("dragging");
  add(await fromDrop(event.dataTransfer));
});
