// The dialogs that ask for a tile, a score or a board. Each stays open until `save` succeeds or the user cancels.
import { ignoreSecondTap, showModal, zoom } from "./modals.js";
import { notify, sentence } from "./notices.js";
import { pictureOf } from "./pictures.js";

const drafts = new WeakMap(); // for each result, the board that was typed and not saved
const NEW_BOARD = {};

function ask(id, save) {
  const dialog = document.getElementById(id);
  const form = dialog.querySelector("form");
  const problem = dialog.querySelector(".problem");
  const isStillAsked = () => dialog.open && form.onsubmit === submit;
  let saving = false;

  async function submit(event) {
    event.preventDefault();
    if (saving) return;
    saving = true;
    ignoreSecondTap();
    try {
      await save(Object.fromEntries(new FormData(form, event.submitter)), () => isStillAsked() && dialog.close());
    } catch (error) {
      if (isStillAsked()) problem.textContent = sentence(error.message);
      else notify(error.message);
    }
    saving = false;
  }

  problem.textContent = "";
  form.onsubmit = submit;
  showModal(dialog);
  return form;
}

async function showPicture(form, result) {
  const button = form.querySelector(".shot");
  const asked = form.onsubmit;
  button.hidden = true;
  const address = result && (await pictureOf(result));
  if (!address || form.onsubmit !== asked) return;
  button.firstElementChild.src = address;
  button.onclick = () => zoom(address);
  button.hidden = false;
}

export function askTile({ row, column, value }, save) {
  const form = ask("tile-dialog", (fields, close) => save({ tiles: [[row, column, Number(fields.value)]] }, close));
  form.querySelector("h2").textContent = `Row ${row + 1}, column ${column + 1}`;
  const choices = [...form.elements.value];
  for (const choice of choices) choice.setAttribute("aria-current", choice.value === value);
  (choices.find((choice) => choice.value === value) ?? choices[0]).focus();
}

export function askScore(result, text, save) {
  const form = ask("score-dialog", save);
  form.elements.score.value = text;
  form.elements.score.select();
  showPicture(form, result);
}

// `result` is null for a new board. A score that is left as it was offered is no correction.
export function askBoard(result, scoreText, save) {
  const owner = result ?? NEW_BOARD;
  const form = ask("board-dialog", async ({ board, score }, close) => {
    await save({ board, score: score === scoreText ? null : score }, close);
    drafts.delete(owner);
  });
  const rows = result?.record.board ?? [];
  const text = rows.map((row) => row.map((value) => value ?? "?").join(" ")).join("\n");
  const draft = drafts.get(owner) ?? { board: text, score: scoreText };
  form.elements.board.value = draft.board;
  form.elements.score.value = draft.score;
  form.oninput = () => drafts.set(owner, Object.fromEntries(new FormData(form)));
  showPicture(form, result);
}
