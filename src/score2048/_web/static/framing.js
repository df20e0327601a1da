// The dialog in which the user drags a frame around the board, with a finger or the mouse.
import { closeModal, isOpen, showModal } from "./modals.js";
import { sentence } from "./notices.js";
import { pictureOf } from "./pictures.js";

const INVITATION = "Drag a frame around the board.";
const SMALLEST_SIDE = 16; // CSS pixels; anything less was a tap
const dialog = document.getElementById("frame-dialog");
const [hint, typing] = ["frame-hint", "frame-typing"].map((id) => document.getElementById(id));
const [surface, image, frame] = [":scope > div", "img", "i"].map((selector) => dialog.querySelector(selector));
let reading = new AbortController();

document.addEventListener("dialogs", () => isOpen(dialog) || reading.abort());

// A point as shares of the picture's width and height. A drag may begin or end beside the picture.
function placeOf({ clientX, clientY }) {
  const { left, top, width, height } = image.getBoundingClientRect();
  return [(clientX - left) / width, (clientY - top) / height].map((share) => Math.min(1, Math.max(0, share)));
}

function draw([fromX, fromY], [toX, toY]) {
  const box = { left: Math.min(fromX, toX), top: Math.min(fromY, toY), width: Math.abs(toX - fromX), height: Math.abs(toY - fromY) };
  for (const [side, share] of Object.entries(box)) frame.style[side] = `${100 * share}%`;
  frame.hidden = Math.min(box.width * image.width, box.height * image.height) < SMALLEST_SIDE;
  return Object.values(box).map((share, index) => Math.round(share * (index % 2 ? image.naturalHeight : image.naturalWidth)));
}

function prompt(text, { hasFailed = false } = {}) {
  hint.textContent = text;
  typing.hidden = !hasFailed;
}

// The dialog stays open for another try until `read(region, signal)` succeeds, or the user prefers to `type` the board.
export async function askFrame(subject, read, type) {
  const address = await pictureOf(subject, { exact: true });
  if (!address) throw new Error("the page does not have the picture itself: add it again, and then frame its board");
  image.src = address;
  await image.decode();
  frame.hidden = true;
  prompt(INVITATION);
  typing.onclick = () => {
    closeModal(dialog);
    type();
  };

  async function finish(region) {
    const { signal } = (reading = new AbortController());
    prompt("Reading…");
    try {
      await read(region, signal);
      closeModal(dialog);
    } catch (error) {
      if (!signal.aborted) prompt(`${sentence(error.message)} Try another frame.`, { hasFailed: true });
    }
  }

  surface.onpointerdown = (down) => {
    if (!down.isPrimary || down.button) return;
    const start = placeOf(down);
    reading.abort();
    surface.setPointerCapture(down.pointerId);
    surface.onpointermove = (move) => move.isPrimary && draw(start, placeOf(move));
    surface.onpointerup = surface.onpointercancel = (up) => {
      if (!up.isPrimary) return;
      surface.onpointermove = surface.onpointerup = surface.onpointercancel = null;
      const region = draw(start, up.type === "pointerup" ? placeOf(up) : start);
      if (frame.hidden) prompt(INVITATION);
      else finish(region);
    };
  };
  showModal(dialog);
}
