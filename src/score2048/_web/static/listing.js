// Shows a few games as cards, and more as the overview that the report has too.
import * as api from "./api.js";
import { cardOf, drawShownCards, placeholder } from "./cards.js";
import { isStale, leaders, refresh, view } from "./games.js";
import { browse, closeModal, isOpen } from "./modals.js";
import { notify } from "./notices.js";
import { Overview } from "./overview.js";
import { queue } from "./queue.js";
import { entries, listed } from "./state.js";

const REST_WHILE_READING = 4; // times as long as a view took, so that it costs a fifth of the server's time at most
const [cards, holder, dialog] = ["cards", "overview", "card-dialog"].map((id) => document.getElementById(id));
const overview = new Overview(holder, (numbers, index) => open(numbers.map((number) => view.numbered[number]), index));

let onShow = []; // the keys of the cards on the page
let drawnHtml = "";
let isFollowing = false;
let wake = () => {};
let lastChecked = { index: 0 };

export const keysOfKind = (kind) => leaders(view.listed.filter((group) => group.kind === kind));

// In the order in which they are shown.
export function toCheck() {
  return holder.hidden ? inCardOrder(keysOfKind("to-check")) : overview.numbersOf("to-check").map((number) => view.numbered[number]);
}

// The latest batch goes on top, in its own order.
function inCardOrder(keys) {
  const sorted = keys.map((key) => entries.get(key)).sort((a, b) => b.batch - a.batch || a.order - b.order);
  return sorted.map(({ key }) => key);
}

export function drawListing() {
  const grouped = new Set(view.numbered);
  const newcomers = listed().map(({ key }) => key).filter((key) => !grouped.has(key));
  const keys = [...leaders(view.listed), ...newcomers].filter((key) => !entries.get(key).removed);
  holder.hidden = keys.length + queue.sending.size + queue.waiting.length <= api.settings.few;
  onShow = holder.hidden ? inCardOrder(keys) : [];
  const unread = holder.hidden ? [...queue.sending.keys()].map(({ name }) => placeholder(name)) : [];
  place([...onShow.map((key) => cardOf(key).element), ...unread]);
  const html = holder.hidden ? "" : view.html;
  if (html !== drawnHtml) overview.replace((drawnHtml = html));
  if (!isOpen(dialog)) dialog.querySelector(":scope > div").replaceChildren();
  drawShownCards();
  if (isOpen(dialog) && !dialog.querySelector(".card")) closeModal(dialog); // its card is gone, or is now on the page
  if (!queue.sending.size) wake();
  if (!isFollowing) follow();
}

// Cards that stay are not moved, which would take the focus from them.
function place(elements) {
  for (const element of [...cards.children]) if (!elements.includes(element)) element.remove();
  elements.forEach((element, index) => {
    if (cards.children[index] !== element) cards.insertBefore(element, cards.children[index] ?? null);
  });
}

async function follow() {
  isFollowing = true;
  try {
    while (isStale()) {
      const started = performance.now();
      await refresh();
      const rest = Math.max(1000, REST_WHILE_READING * (performance.now() - started));
      if (queue.sending.size && !holder.hidden) await new Promise((resolve) => setTimeout((wake = resolve), rest));
    }
  } catch (error) {
    notify(error.message);
  }
  isFollowing = false;
}

async function open(keys, index) {
  const present = keys.filter((key) => entries.has(key));
  if (!present.includes(keys[index])) return;
  await browse(present, present.indexOf(keys[index]), async (key) => {
    await cardOf(key).draw();
    return cardOf(key).element;
  });
}

// Brings one of these entries into view. In the dialog, the arrows lead to the others.
export async function reveal(keys, index = 0) {
  await refresh();
  const card = cardOf(keys[index]);
  if (onShow.includes(keys[index])) {
    closeModal(dialog);
    await card.draw();
    card.element.scrollIntoView({ block: "nearest" });
  } else {
    await open(keys, index);
  }
  return card;
}

export async function checkNext() {
  const doubtful = toCheck();
  // Once the last one is settled, the next has moved up into its place.
  const index = (lastChecked.index + doubtful.includes(lastChecked.key)) % doubtful.length;
  lastChecked = { index, key: doubtful[index] };
  const card = await reveal(doubtful, index);
  card.element.querySelector(".evidence")?.scrollIntoView({ block: "nearest" });
  card.focus("button.doubtful", { preventScroll: true });
}
