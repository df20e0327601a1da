// Shows a few games as cards, and more as the overview that the report has too.
import * as api from "./api.js";
import { cardOf, drawShownCards, placeholder } from "./cards.js";
import { browse, closeModal, isOpen } from "./modals.js";
import { notify } from "./notices.js";
import { Overview } from "./overview.js";
import { queue } from "./queue.js";
import { placeOf } from "./tab.js";
import { idsOf, isStale, refresh, view } from "./view.js";

const REST_WHILE_READING = 4; // times as long as a view took, so that it costs a fifth of the server's time at most
const [cards, holder, dialog] = ["cards", "overview", "card-dialog"].map((id) => document.getElementById(id));
const overview = new Overview(holder, (numbers, index) => open(numbers.map((number) => view.ids[number]), index));

let onShow = []; // the ids of the cards on the page
let drawnHtml = "";
let isFollowing = false;
let wake = () => {};
let lastChecked = { index: 0 };

// In the order in which they are shown.
export function toCheck() {
  return holder.hidden ? inCardOrder(idsOf("to-check")) : overview.numbersOf("to-check").map((number) => view.ids[number]);
}

// The latest batch goes on top, in its own order.
const inCardOrder = (ids) => ids.sort((a, b) => placeOf(b).batch - placeOf(a).batch);

export function drawListing() {
  const ids = idsOf();
  holder.hidden = ids.length + queue.sending.size + queue.waiting.length <= api.settings.few;
  onShow = holder.hidden ? inCardOrder(ids) : [];
  const unread = holder.hidden ? [...queue.sending.keys()].map(({ name }) => placeholder(name)) : [];
  place([...onShow.map((id) => cardOf(id).element), ...unread]);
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

function open(ids, index) {
  return browse(ids, index, async (id) => {
    await cardOf(id).draw();
    return cardOf(id).element;
  });
}

// Brings one of these pictures into view. In the dialog, the arrows lead to the others.
export async function reveal(ids, index = 0) {
  await refresh();
  const card = cardOf(ids[index]);
  if (onShow.includes(ids[index])) {
    closeModal(dialog);
    await card.draw();
    card.element.scrollIntoView({ block: "nearest" });
  } else {
    await open(ids, index);
  }
  return card;
}

export async function checkNext() {
  const doubtful = toCheck();
  // Once the last one is settled, the next has moved up into its place.
  const index = (lastChecked.index + doubtful.includes(lastChecked.id)) % doubtful.length;
  lastChecked = { index, id: doubtful[index] };
  const card = await reveal(doubtful, index);
  card.element.querySelector(".evidence")?.scrollIntoView({ block: "nearest" });
  card.focus("button.doubtful", { preventScroll: true });
}
