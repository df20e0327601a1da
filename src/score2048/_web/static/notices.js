// Short messages: notices that show for a few seconds, and announcements for screen readers.
const SHOWN_FOR = 7000; // milliseconds
const timers = new Map();

export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export function sentence(message) {
  return message.charAt(0).toUpperCase() + message.slice(1) + (/[.?!]$/.test(message) ? "" : ".");
}

function showBriefly(element, text) {
  element.textContent = text;
  clearTimeout(timers.get(element));
  timers.set(element, setTimeout(() => (element.textContent = ""), SHOWN_FOR));
}

export const notify = (message) => showBriefly(document.getElementById("notice"), sentence(message));
export const tellStep = (label) => showBriefly(document.querySelector("#steps p"), label);

// Wraps an event handler, so that its failure is shown.
export const reporting = (handler) => async (event) => {
  try {
    await handler(event);
  } catch (error) {
    notify(error.message);
  }
};

export function announce(entries) {
  document.getElementById("announcement").textContent = entries.length === 1 ? spoken(entries[0].record) : `${entries.length} files read`;
}

function spoken({ path, estimate, in_game: score, explanation, message }) {
  const figures = [estimate !== null && `estimate ${estimate}`, score !== null && `in-game score ${score}`];
  return `${path ?? "Typed board"}: ${[...figures, explanation, message].filter(Boolean).join(", ")}`;
}
