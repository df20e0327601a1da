// Short messages: notices that show for a few seconds, and announcements for screen readers.
const SHOWN_FOR = 7000; // milliseconds
const notice = document.getElementById("notice");
let timer;

export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export function sentence(message) {
  return message.charAt(0).toUpperCase() + message.slice(1) + (/[.?!]$/.test(message) ? "" : ".");
}

export function notify(message) {
  notice.textContent = sentence(message);
  notice.togglePopover?.(false); // shown afresh, it lies above any open dialog
  notice.togglePopover?.(true);
  clearTimeout(timer);
  timer = setTimeout(() => {
    notice.textContent = "";
    notice.togglePopover?.(false);
  }, SHOWN_FOR);
}

// Wraps an event handler, so that its failure is shown.
export const reporting = (handler) => async (event) => {
  try {
    await handler(event);
  } catch (error) {
    notify(error.message);
  }
};

export function announce(results) {
  document.getElementById("announcement").textContent = results.length === 1 ? spoken(results[0].record) : `${results.length} files read`;
}

function spoken({ path, estimate, in_game: score, explanation, message }) {
  const figures = [estimate !== null && `estimate ${estimate}`, score !== null && `in-game score ${score}`];
  return `${path ?? "Typed board"}: ${[...figures, explanation, message].filter(Boolean).join(", ")}`;
}
