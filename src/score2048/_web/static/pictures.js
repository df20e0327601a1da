// The whole picture behind a card, at its own size. For a recording, that is the frame that was read.
import { asJpeg } from "./api.js";
import { files } from "./tab.js";

const addresses = new WeakMap(); // for each file, a promise for each way of showing it

// Resolves to an address for an <img>, or to null without the file, as after a reload. With `exact`, the server makes
// the picture, so its pixels are those that a region counts in.
export async function pictureOf({ id, seconds }, { exact = false } = {}) {
  const file = files.get(id);
  if (!file) return null;
  if (!addresses.has(file)) addresses.set(file, {});
  const [known, way] = [addresses.get(file), seconds ?? (exact ? "exact" : "any")];
  known[way] ??= way === "any" ? displayable(file) : converted(file, seconds);
  return known[way].catch(() => (known[way] = null));
}

const converted = async (file, seconds) => URL.createObjectURL(await asJpeg(file, seconds));

// Few browsers can show HEIC or TIFF, so the server converts those.
function displayable(file) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(file) });
  return image.decode().then(() => image.src, () => converted(file));
}
