// The report's script. It follows modals.js and overview.js in one module, and so imports nothing.
const cardFor = (number) => document.getElementById(`card-${number}`).content.cloneNode(true);

const overview = document.getElementById("overview");
if (overview) new Overview(overview, (numbers, index) => browse(numbers, index, cardFor));

document.addEventListener("click", ({ target }) => {
  const picture = target.closest(".shot")?.firstElementChild;
  if (picture) zoom(picture.src);
});
