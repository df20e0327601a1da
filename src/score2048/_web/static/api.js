// Calls to the server. Each throws an Error whose message can be shown as it is.
import { emit, sent } from "./tab.js";

export const settings = JSON.parse(document.querySelector("main").dataset.settings);
const SIDECAR_BYTES = 20_000; // Google Takeout's have about a thousand

// The server cannot be reached or turns everything away, so the same request may work later.
export class Unreachable extends Error {}

async function request(path, options = {}, as = "json") {
  let response;
  try {
    response = await fetch(path, options);
    if (response.ok) return { headers: response.headers, content: await response[as]() };
  } catch (error) {
    if (options.signal?.aborted) throw error;
    emit("lost");
    throw new Unreachable("the connection was lost: is score2048 serve still running?");
  }
  if (response.headers.get("Content-Type") !== "application/json") throw new Unreachable((await response.text()).trim());
  throw new Error((await response.json()).message);
}

async function post(route, content) {
  const headers = { "Content-Type": "application/json" };
  return (await request(`/page/${route}`, { method: "POST", headers, body: JSON.stringify(content) })).content;
}

async function upload(route, { file, name }, { limit = settings.fileLimit, options = {}, signal, as }) {
  if (file?.size > limit.bytes) throw new Error(limit.refusal); // a browser would send it all before it saw the 413
  try {
    await file.slice(0, 1).arrayBuffer(); // fetch would report a file that has gone as a lost connection
  } catch {
    throw new Error("the file cannot be opened");
  }
  const body = new FormData();
  body.append("file", file, name);
  return request(`/page/${route}?options=${encodeURIComponent(JSON.stringify(options))}`, { method: "POST", body, signal }, as);
}

export const endsIn = ({ name }, extensions) => extensions.some((extension) => name.toLowerCase().endsWith(extension));

export async function read(item, options, signal) {
  const [route, limit] = endsIn(item, settings.videos) ? ["video", settings.videoLimit] : ["read", settings.fileLimit];
  return (await upload(route, item, { limit, options: { ...options, taken_at: item.takenAt }, signal })).content;
}

export async function readRegion(file, name, region, signal) {
  return (await upload("region", { file, name }, { limit: settings.videoLimit, options: { region }, signal })).content;
}

export async function asJpeg(file, seconds) {
  const how = { limit: settings.videoLimit, options: { seconds }, as: "blob" };
  return (await upload("picture", { file, name: "picture" }, how)).content;
}

export const ask = (route, request) => post(route, { tab: sent(), ...request });
export const recordsIn = async (item, signal) => (await upload("import", item, { signal })).content;
export const example = async () => (await request("/static/example.png", {}, "blob")).content;

// A folder's pictures, and a sentence on what was skipped.
export async function searched({ contents }) {
  const texts = {};
  for (const item of contents) {
    if (endsIn(item, [".json"]) && item.file?.size <= SIDECAR_BYTES) texts[item.name] = await item.file.text().catch(() => "");
  }
  const { pictures, skipped } = await post("folder", { paths: contents.map(({ name }) => name), texts });
  return { members: pictures.map(({ index, takenAt }) => ({ ...contents[index], takenAt })), skipped };
}

// The same for a zip. A picture that cannot be unpacked has a problem in place of its file.
export async function unzipped(item, signal) {
  // The body has the pictures one after another, and then their listing.
  const { headers, content: body } = await upload("unzip", item, { limit: settings.zipLimit, signal, as: "blob" });
  const { members, skipped } = JSON.parse(await body.slice(Number(headers.get("Listing-Offset"))).text());
  let end = 0;
  const unpacked = ({ size, ...member }) => ({ ...member, file: body.slice(end, (end += size)) });
  return { members: members.map((member) => (member.problem ? member : unpacked(member))), skipped };
}
