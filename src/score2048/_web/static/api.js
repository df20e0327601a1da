// Calls to the server. Each throws an Error whose message can be shown as it is.
export const settings = JSON.parse(document.querySelector("main").dataset.settings);

// The server cannot be reached or turns everything away, so the same request may work later.
export class Unreachable extends Error {}

async function request(path, options) {
  const response = await fetch(path, options).catch(() => {
    throw new Unreachable("the connection was lost: is score2048 serve still running?");
  });
  if (response.ok) return response;
  if (response.headers.get("Content-Type") === "application/json") throw new Error((await response.json()).message);
  throw new Unreachable((await response.text()).trim());
}

function post(route, content) {
  const headers = { "Content-Type": "application/json" };
  return request(`/page/${route}`, { method: "POST", headers, body: JSON.stringify(content) });
}

async function upload(route, { file, name }, limit = settings.fileLimit) {
  if (file?.size > limit.bytes) throw new Error(limit.refusal); // a browser would send it all before it saw the 413
  try {
    await file.slice(0, 1).arrayBuffer(); // fetch would report a file that has gone as a lost connection
  } catch {
    throw new Error("the file cannot be opened");
  }
  const body = new FormData();
  body.append("file", file, name);
  return request(`/page/${route}`, { method: "POST", body });
}

export const read = async (item) => (await upload("read", item)).json();
export const readVideo = async (item) => (await upload("video", item, settings.videoLimit)).json();
export const imported = async (item) => (await upload("import", item)).json();
export const asJpeg = async (item) => (await upload("picture", item)).blob();
export const collection = async () => (await request("/page/collection")).json();
export const card = async (record, corrected) => (await post("card", { record, corrected })).json();
export const correct = async (record, edits) => (await post("correct", { record, edits })).json();
export const keep = async (record, preview) => (await post("keep", { record, preview })).json();
export const remove = async (records, index) => (await post("remove", { records, index })).json();
export const overview = async (records) => (await post("overview", records)).text();
export const exported = async (records, format, unread) => (await post(`export/${format}?unread=${unread}`, records)).blob();
export const example = async () => new File([await (await request("/static/example.png")).blob()], "example.png");

// A folder's pictures, and a sentence on what was skipped.
export async function searched({ contents }) {
  const { pictures, skipped } = await (await post("folder", contents.map(({ name }) => name))).json();
  return { members: pictures.map((index) => contents[index]), skipped };
}

// The same for a zip. A picture that cannot be unpacked has a problem in place of its file.
export async function unzipped(item) {
  const response = await upload("unzip", item, settings.zipLimit);
  const body = await response.blob(); // the pictures one after another, and then their listing
  const { members, skipped } = JSON.parse(await body.slice(Number(response.headers.get("Listing-Offset"))).text());
  let end = 0;
  const unpacked = ({ name, size }) => ({ name, file: body.slice(end, (end += size)) });
  return { members: members.map((member) => (member.problem ? member : unpacked(member))), skipped };
}
