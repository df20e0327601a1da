// The whole picture behind a result, at its own size.
import { asJpeg } from "./api.js";

const addresses = new WeakMap();

// Resolves to an address for an <img>. Without the file, as after a reload, that is the preview if there is one.
// It is for a recording too, since the preview shows the frame that was read.
export async function pictureOf({ file, preview, record }) {
  if (!file || record.status === "error" || record.seconds != null) return preview;
  try {
    if (!addresses.has(file)) addresses.set(file, await displayable(file));
    return addresses.get(file);
  } catch {
    return preview;
  }
}

// Few browsers can show HEIC or TIFF, so the server converts those.
async function displayable(file) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(file) });
  return image.decode().then(
    () => image.src,
    async () => URL.createObjectURL(await asJpeg({ file, name: file.name })),
  );
}
