// The dialogs that ask for a tile, a score or a board. Each stays open until `save` succeeds or the user cancels.
// A `subject` is what a card shows: { key, board, score, preview }, with the board and score as text.
import { closeModal, isOpen, showModal, zoom } from "./modals.js";
import { notify, sentence } from "./notices.js";
import { pictureOf } from "./pictures.js";

const drafts = new Map(); // what was typed and not saved, by the subject as it was then

function ask(id, save) {
  const dialog = document.getElementById(id);
  const form = dialog.querySelector("form");
  const problem = dialog.querySelector(".problem");
  const isStillAsked = () => isOpen(dialog) && form.onsubmit === submit;
  let saving = false;
  let pressed; // Safari 15 does not say which button submits a form

  async function submit(event) {
    event.preventDefault();
    if (saving) return;
    saving = true;
    try {
      await save(Object.fromEntries(new FormData(form)), () => isStillAsked() && closeModal(dialog), pressed);
    } catch (error) {
      if (isStillAsked()) problem.textContent = sentence(error.message);
      else notify(error.message);
    }
    saving = false;
  }

  problem.textContent = "";
  form.onclick = ({ target }) => (pressed = target);
  form.onsubmit = submit;
  showModal(dialog);
  return form;
}

async function showPicture(form, { key, preview }) {
  const button = form.querySelector(".shot");
  const asked = form.onsubmit;
  button.hidden = true;
  const address = (await pictureOf(key)) ?? preview;
  if (!address || form.onsubmit !== asked) return;
  button.firstElementChild.src = address;
  button.onclick = () => zoom(address);
  button.hidden = false;
}

export function askTile({ row, column, value }, save) {
  const form = ask("tile-dialog", (_, close, pressed) => save({ tiles: [[row, column, Number(pressed.value)]] }, close));
  form.querySelector("h2").textContent = `Row ${row + 1}, column ${column + 1}`;
  const choices = [...form.elements.value];
  for (const choice of choices) choice.setAttribute("aria-current", choice.value === value);
  (choices.find((choice) => choice.value === value) ?? choices[0]).focus();
}

export function askScore(subject, save) {
  const form = ask("score-dialog", save);
  form.elements.score.value = subject.score;
  form.elements.score.select();
  showPicture(form, subject);
}

// A score that is left as it was offered is no correction.
export function askBoard(subject, save) {
  const start = JSON.stringify([subject.key, subject.board, subject.score]);
  const form = ask("board-dialog", async ({ board, score }, close) => {
    await save({ board, score: score === subject.score ? null : score }, close);
    drafts.delete(start);
  });
  const draft = drafts.get(start) ?? subject;
  form.elements.board.value = draft.board;
  form.elements.score.value = draft.score;
  form.oninput = () => drafts.set(start, Object.fromEntries(new FormData(form)));
  showPicture(form, subject);
}
