// The report's script. It follows modals.js and overview.js in one module, and so imports nothing.
const holderOf = (number) => document.getElementById(`card-${number}`);
const cardFor = (number) => (holderOf(number).content ?? holderOf(number).firstElementChild).cloneNode(true);

const overview = document.getElementById("overview");
if (overview) new Overview(overview, (numbers, index) => browse(numbers, index, cardFor));

document.addEventListener("click", ({ target }) => {
  const [picture, relative] = [target.closest(".shot")?.firstElementChild, target.closest(".card [data-opens]")];
  if (picture) zoom(picture.src);
  if (relative) browse([relative.dataset.opens], 0, cardFor);
});
