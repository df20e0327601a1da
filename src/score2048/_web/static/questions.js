// The dialogs that ask for a tile, a score, a board or a game. Each stays open until `save` succeeds or the user cancels.
// A `subject` is what a card shows: { id, seconds, preview, board, score }, with the board and score as text.
import { closeModal, isOpen, showModal, zoom } from "./modals.js";
import { notify, sentence } from "./notices.js";
import { pictureOf } from "./pictures.js";

let draft = null; // a board that was being typed when a slip closed its dialog

function ask(id, save) {
  const dialog = document.getElementById(id);
  const form = dialog.querySelector("form");
  const problem = dialog.querySelector(".problem");
  const isStillAsked = () => isOpen(dialog) && form.onsubmit === submit;
  let saving = null; // the latest answer that is on its way
  let pressed; // Safari 15 does not say which button submits a form

  function setSaving(answer) {
    saving = answer;
    form.setAttribute("aria-busy", Boolean(answer));
    problem.textContent = answer ? "Saving…" : "";
  }

  // Another answer during a slow save is saved after it.
  async function submit(event) {
    event.preventDefault();
    const answer = { ...Object.fromEntries(new FormData(form)), value: pressed?.value };
    if (JSON.stringify(answer) === JSON.stringify(saving)) return;
    const isLatest = () => isStillAsked() && saving === answer;
    setSaving(answer);
    try {
      await save(answer, () => isLatest() && closeModal(dialog));
    } catch (error) {
      if (!isLatest()) return notify(error.message);
      setSaving(null);
      problem.textContent = sentence(error.message);
    }
  }

  setSaving(null);
  form.onclick = ({ target }) => target.matches("button") && (pressed = target);
  form.oninput = () => saving || setSaving(null);
  form.onsubmit = submit;
  showModal(dialog);
  return form;
}

async function showPicture(form, subject) {
  const button = form.querySelector(".shot");
  const asked = form.onsubmit;
  button.hidden = true;
  const address = (await pictureOf(subject)) ?? subject.preview;
  if (!address || form.onsubmit !== asked) return;
  button.firstElementChild.src = address;
  button.onclick = () => zoom(address);
  button.hidden = false;
}

export function askTile({ row, column, value }, save) {
  const form = ask("tile-dialog", (answer, close) => save({ tiles: [[row, column, Number(answer.value)]] }, close));
  form.querySelector("h2").textContent = `Row ${row + 1}, column ${column + 1}`;
  const choices = [...form.elements.value];
  for (const choice of choices) choice.setAttribute("aria-current", choice.value === value);
  (choices.find((choice) => choice.value === value) ?? choices[0]).focus();
}

export function askScore(subject, save) {
  const form = ask("score-dialog", ({ score }, close) => save({ score }, close));
  form.elements.score.value = subject.score;
  form.elements.score.select();
  showPicture(form, subject);
}

// Only what was changed is sent. A blank board stands for an empty one.
export function askBoard(subject, save) {
  const about = JSON.stringify([subject.id, subject.board, subject.score]);
  const forget = () => (draft = null);
  const form = ask("board-dialog", async ({ board, score }, close) => {
    await save({ board: board && board === subject.board ? null : board, score: score === subject.score ? null : score }, close);
    forget();
  });
  for (const name of ["board", "score"]) form.elements[name].value = (draft?.about === about ? draft : subject)[name];
  form.parentElement.oninput = () => (draft = { about, ...Object.fromEntries(new FormData(form)) });
  form.parentElement.oncancel = form.querySelector("[data-closes]").onclick = forget;
  showPicture(form, subject);
}

// `html` has a button for each game.
export function askGame(html, save) {
  document.querySelector("#join-dialog ul").innerHTML = html; // the server has escaped it
  ask("join-dialog", ({ value }, close) => save(value, close));
}
