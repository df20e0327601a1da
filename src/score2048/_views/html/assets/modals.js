// What all dialogs have in common, and the two that the page and the report share: a card, and a picture at full size.
const SECOND_TAP = { milliseconds: 700, pixels: 24 };
let lastTap = null;
let ignoredTap = null;

// Call this when a tap puts something else under the finger, so that a double tap or click does not press that too.
export function ignoreSecondTap() {
  ignoredTap = lastTap;
}

function isSecondTap({ timeStamp, clientX, clientY }) {
  if (!ignoredTap || timeStamp - ignoredTap.timeStamp > SECOND_TAP.milliseconds) return false;
  return Math.hypot(clientX - ignoredTap.clientX, clientY - ignoredTap.clientY) < SECOND_TAP.pixels;
}

function filterTap(event) {
  const isByPointer = event.detail > 0;
  lastTap = isByPointer ? event : null;
  if (!isByPointer || !isSecondTap(event)) return;
  event.preventDefault();
  event.stopPropagation();
}
document.addEventListener("click", filterTap, { capture: true });

export function showModal(dialog) {
  let pressed; // a selection of text that ends on the backdrop is no click on it
  dialog.onpointerdown = ({ target }) => (pressed = target);
  dialog.onclick = ({ target }) => {
    if (!target.matches("[data-closes]") && !(target === dialog && pressed === dialog)) return;
    ignoreSecondTap();
    dialog.close();
  };
  ignoreSecondTap();
  dialog.showModal();
}

// Shows the card of items[index], with arrows to the others. `cardFor` gives an item's element, or a promise of it.
export async function browse(items, index, cardFor) {
  const dialog = document.getElementById("card-dialog");
  dialog.lastElementChild.replaceChildren(await cardFor(items[index]));
  dialog.querySelector("nav").hidden = items.length === 1;
  dialog.querySelector("nav span").textContent = `${index + 1} of ${items.length}`;
  for (const arrow of dialog.querySelectorAll("[data-step]")) {
    arrow.onclick = () => browse(items, (index + Number(arrow.dataset.step) + items.length) % items.length, cardFor);
  }
  if (dialog.open) return;
  showModal(dialog);
  dialog.querySelector(".card").focus({ preventScroll: true });
}

// The picture fills the window. A tap switches to its own size, around the point that was tapped.
export function zoom(address) {
  const dialog = document.getElementById("picture-dialog");
  const frame = dialog.lastElementChild;
  const image = frame.querySelector("img");
  image.src = address;
  frame.classList.remove("enlarged");
  image.parentElement.onclick = ({ offsetX, offsetY }) => {
    const [across, down] = [offsetX / image.width, offsetY / image.height];
    frame.classList.toggle("enlarged");
    frame.scrollTo(across * image.width - frame.clientWidth / 2, down * image.height - frame.clientHeight / 2);
  };
  showModal(dialog);
}
