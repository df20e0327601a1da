// Shows a few results as cards, and more as the overview that the report has too.
import * as api from "./api.js";
import { cardOf } from "./cards.js";
import { browse } from "./modals.js";
import { notify } from "./notices.js";
import { Overview } from "./overview.js";
import { queue } from "./queue.js";
import { changed, finished, results } from "./results.js";

const REST_WHILE_READING = 4; // times as long as an overview took, so that it costs a fifth of the server's time at most
const cards = document.getElementById("cards");
const holder = document.getElementById("overview");
const overview = new Overview(holder, (numbers, index) => open(numbers.map((number) => listed[number].result), index));

let listed = []; // what the overview shows, as { result, record }
let isFetching = false;
let wake = () => {};
let lastChecked = { index: 0 };

// In the order in which they are shown. The overview leaves out those that it folds away as copies.
export function toCheck() {
  if (holder.hidden) return inCardOrder(finished()).filter(({ record }) => record.status === "uncertain");
  return overview.numbersOf("to-check").map((number) => listed[number].result);
}

export function drawListing() {
  holder.hidden = results.length + queue.waiting.length <= api.settings.few;
  const shown = holder.hidden ? inCardOrder(results).map(cardOf) : [];
  // Cards that stay are not moved, which would take the focus from them.
  for (const element of [...cards.children]) if (!shown.some((card) => card.element === element)) element.remove();
  shown.forEach((card, index) => {
    if (cards.children[index] !== card.element) cards.insertBefore(card.element, cards.children[index] ?? null);
    card.draw();
  });
  if (!queue.active) wake();
  if (!holder.hidden && !isFetching) refreshOverview();
}

// The latest batch goes on top, in its own order.
const inCardOrder = (some) => [...some].sort((a, b) => (b.batch ?? 0) - (a.batch ?? 0));

function isStale() {
  const now = finished();
  return now.length !== listed.length || now.some(({ record }, index) => record !== listed[index].record);
}

async function refreshOverview() {
  isFetching = true;
  try {
    while (isStale() && !holder.hidden) {
      const started = performance.now();
      const asked = finished().map((result) => ({ result, record: result.record }));
      overview.replace(await api.overview(asked.map(({ record }) => record)));
      listed = asked;
      changed();
      const rest = Math.max(1000, REST_WHILE_READING * (performance.now() - started));
      if (queue.active) await new Promise((resolve) => setTimeout((wake = resolve), rest));
    }
  } catch (error) {
    notify(error.message);
  }
  isFetching = false;
}

function open(some, index) {
  return browse(some, index, async (result) => {
    await cardOf(result).draw();
    return cardOf(result).element;
  });
}

// Brings one of these results into view. In the overview, the dialog's arrows lead to the others.
export async function reveal(some, index = 0) {
  const card = cardOf(some[index]);
  await (holder.hidden ? card.draw() : open(some, index));
  if (holder.hidden) card.element.scrollIntoView({ block: "nearest" });
  return card;
}

export async function checkNext() {
  const doubtful = toCheck();
  // Once the last one is settled, the next has moved up into its place.
  const index = (lastChecked.index + doubtful.includes(lastChecked.result)) % doubtful.length;
  lastChecked = { index, result: doubtful[index] };
  const card = await reveal(doubtful, index);
  card.element.querySelector(".evidence")?.scrollIntoView({ block: "nearest" });
  card.focus(".doubtful", { preventScroll: true });
}
