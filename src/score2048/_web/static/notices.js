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
export const clearNotice = () => (document.getElementById("notice").textContent = "");
export const tellStep = (label) => showBriefly(document.querySelector("#steps p"), label);

// Wraps an event handler, so that its failure is shown.
export const reporting = (handler) => async (event) => {
  try {
    await handler(event);
  } catch (error) {
    notify(error.message);
  }
};

export const announce = (text) => (document.getElementById("announcement").textContent = text);
