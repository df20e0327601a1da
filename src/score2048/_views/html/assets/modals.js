// What all dialogs have in common, and the two that the page and the report share: a card, and a picture at full size.

// A tap on a button often puts something else under the finger, so the second tap of a double one does nothing.
// A button that people also press in quick succession, such as Undo, has a shorter time in `data-second-tap`.
const SECOND_TAP = { milliseconds: 700, pixels: 24 };
let firstTap = null;

function filterTap(event) {
  if (!event.detail) return; // it came from the keyboard
  const isSoon = firstTap && event.timeStamp - firstTap.timeStamp < (firstTap.target.dataset.secondTap ?? SECOND_TAP.milliseconds);
  if (isSoon && Math.hypot(event.clientX - firstTap.clientX, event.clientY - firstTap.clientY) < SECOND_TAP.pixels) {
    event.preventDefault();
    event.stopPropagation();
  } else {
    const pressed = event.target.closest("button, summary, [data-opens]") ?? event.target;
    firstTap = pressed.matches("button:not([data-repeats]), [data-opens], dialog") ? event : null;
  }
}
document.addEventListener("click", filterTap, { capture: true });

let opened = []; // from the bottom one up
let isGoingBack = false;

export const isOpen = (dialog) => dialog.hasAttribute("open");
export const topDialog = () => opened[opened.length - 1];
const depthInHistory = () => history.state?.dialogs ?? 0;

// Each open dialog has an entry in the browser's history, so that Back closes it and does not leave the page.
function settle() {
  opened = opened.filter(isOpen);
  document.dispatchEvent(new Event("dialogs"));
  if (isGoingBack) return;
  if (opened.length) history.scrollRestoration = "manual"; // the page may scroll to a result as the dialog closes
  while (depthInHistory() < opened.length) history.pushState({ dialogs: depthInHistory() + 1 }, "");
  isGoingBack = depthInHistory() > opened.length;
  if (isGoingBack) history.go(opened.length - depthInHistory());
}

history.replaceState(null, ""); // a reload closes the dialogs
addEventListener("popstate", () => {
  const passed = isGoingBack ? [] : opened.slice(depthInHistory());
  isGoingBack = false;
  passed.reverse().forEach(shut);
  settle();
});
addEventListener("pagehide", () => (history.scrollRestoration = "auto"));
addEventListener("keydown", ({ key }) => key === "Escape" && topDialog()?.matches(".plain") && closeModal(topDialog()));

export function showModal(dialog) {
  let pressed; // a selection of text that ends on the backdrop is no click on it
  dialog.onpointerdown = ({ target }) => (pressed = target);
  dialog.onclick = ({ target }) => {
    if (target.matches("[data-closes]") || (target === dialog && pressed === dialog)) closeModal(dialog);
  };
  dialog.addEventListener("close", settle);
  if (isOpen(dialog)) return;
  opened = [...opened.filter(isOpen), dialog];
  if (dialog.showModal) {
    dialog.showModal();
  } else {
    dialog.classList.add("plain");
    dialog.setAttribute("open", "");
    dialog.style.zIndex = 10 + opened.length;
  }
  settle();
}

function shut(dialog) {
  if (dialog.close) dialog.close();
  else dialog.removeAttribute("open");
}

export function closeModal(dialog) {
  shut(dialog);
  settle();
}

// Shows the card of items[index], with arrows to the others. `cardFor` gives an item's element, or a promise of it.
export async function browse(items, index, cardFor) {
  const dialog = document.getElementById("card-dialog");
  dialog.querySelector(":scope > div").replaceChildren(await cardFor(items[index]));
  dialog.querySelector("nav").hidden = items.length === 1;
  dialog.querySelector("nav span").textContent = `${index + 1} of ${items.length}`;
  for (const arrow of dialog.querySelectorAll("[data-step]")) {
    arrow.onclick = () => browse(items, (index + Number(arrow.dataset.step) + items.length) % items.length, cardFor);
  }
  const hasFocus = isOpen(dialog) && dialog.contains(document.activeElement);
  showModal(dialog);
  dialog.scrollTop = 0;
  if (!hasFocus) dialog.querySelector(".card").focus({ preventScroll: true });
}

// The picture fills the window. A tap switches to its own size, around the point that was tapped.
// Returns the <img>, for a caller that has a better picture on its way.
export function zoom(address) {
  const dialog = document.getElementById("picture-dialog");
  const frame = dialog.querySelector("div");
  const image = frame.querySelector("img");
  image.src = address;
  frame.classList.remove("enlarged");
  image.parentElement.onclick = ({ offsetX, offsetY }) => {
    const [across, down] = [offsetX / image.width, offsetY / image.height];
    frame.classList.toggle("enlarged");
    frame.scrollTo(across * image.width - frame.clientWidth / 2, down * image.height - frame.clientHeight / 2);
  };
  showModal(dialog);
  return image;
}
