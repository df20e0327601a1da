// The dialogs that ask for a tile, a score or a board.
import { sentence } from "./api.js";

// Shows a dialog until `save(fields)` succeeds or the user cancels. Resolves to whether it succeeded.
function ask(id, save, prepare = () => {}) {
  const dialog = document.getElementById(id);
  const form = dialog.querySelector("form");
  const problem = dialog.querySelector(".problem");
  let saving = false;

  form.reset();
  problem.textContent = "";
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (saving) return;
    saving = true;
    try {
      await save(Object.fromEntries(new FormData(form, event.submitter)));
      dialog.close("saved");
    } catch (error) {
      problem.textContent = sentence(error.message);
    }
    saving = false;
  };
  dialog.querySelector(".close").onclick = () => dialog.close();
  dialog.onpointerdown = (event) => event.target === dialog && dialog.close();
  dialog.returnValue = "";
  dialog.showModal();
  prepare(form);
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue === "saved")));
}

export function askTile({ row, column, value }, save) {
  return ask("tile-dialog", (fields) => save(Number(fields.value)), (form) => {
    form.querySelector("h2").textContent = `Row ${row + 1}, column ${column + 1}`;
    const choices = [...form.elements.value];
    for (const choice of choices) choice.setAttribute("aria-current", choice.value === value);
    (choices.find((choice) => choice.value === value) ?? choices[0]).focus();
  });
}

export function askScore(score, save) {
  return ask("score-dialog", save, (form) => {
    form.elements.score.value = score ?? "";
    form.elements.score.select();
  });
}

export function askBoard(save) {
  return ask("board-dialog", save);
}
