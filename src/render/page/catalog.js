// Reads the cards that ripkit has stored in the page. They may come from an earlier run or have been changed by
// anyone, so each field is checked. The build joins the scripts of this folder into one module.

/** @typedef {{level: string, code: string, text: string}} Message */
/** @typedef {{label: string, url: string}} View */
/**
 * A model, an image, an archive of several, or an input that gave nothing.
 * @typedef {object} Entry
 * @property {string} id Names it in the address.
 * @property {string} title
 * @property {string} path
 * @property {string} format
 * @property {string} status
 * @property {string} summary
 * @property {number | null} triangles Null unless it is a model.
 * @property {string} thumbnail
 * @property {View[]} views
 * @property {string} output
 * @property {Message[]} messages The gravest first.
 * @property {Entry[]} members Empty unless it is an archive.
 * @property {Entry} [archive] The one that it is a member of.
 */

/** @type {(value: unknown) => string} */
const asText = value => typeof value === "string" ? value : "";

/** @type {(value: unknown) => any[]} */
const asObjects = value => Array.isArray(value) ? value.filter(item => item instanceof Object) : [];

/** @type {(path: string) => string} */
const lastPart = path => path.slice(path.lastIndexOf("/") + 1);

/** @type {(count: number, noun: string) => string} */
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/**
 * Lets only a percent-encoded path below the page pass.
 * @param {unknown} value
 */
function asLink(value) {
  const link = asText(value);
  return /^[\w.~%-][\w.~%/-]*$/.test(link) && !/(^|\/)(\.|%2e){2}(\/|$)/i.test(link) ? link : "";
}

/** @type {(stored: any, id: string) => Entry} */
const readEntry = (stored, id) => ({
  id,
  title: asText(stored.title),
  path: asText(stored.path),
  format: asText(stored.format),
  status: asText(stored.status),
  summary: asText(stored.summary),
  triangles: typeof stored.triangles === "number" ? stored.triangles : null,
  thumbnail: asLink(stored.thumbnail),
  views: asObjects(stored.views).map(view => ({label: asText(view.label), url: asLink(view.url)})).filter(view => view.url),
  output: asLink(stored.output),
  messages: asObjects(stored.messages).map(({level, code, text}) => ({level: asText(level), code: asText(code), text: asText(text)})),
  members: [],
});

/**
 * @param {string} line A key, a space and JSON.
 * @returns {Entry}
 */
function readCard(line) {
  const gap = line.indexOf(" ");
  const stored = JSON.parse(line.slice(gap + 1));
  const card = readEntry(stored, decodeURIComponent(line.slice(0, gap)));
  /** @type {Map<string, number>} */
  const uses = new Map();
  const tiles = asObjects(stored.tiles).map(storedTile => {
    const inner = asText(storedTile.path);
    const use = (uses.get(inner) ?? 0) + 1;
    uses.set(inner, use);
    const tile = readEntry(storedTile, `${card.id}/${inner}${use > 1 ? `?${use}` : ""}`);
    return Object.assign(tile, {path: inner ? `${card.path}/${inner}` : card.path, archive: card});
  });
  if (tiles.length === 1) {
    const [{path, summary, triangles, thumbnail, views, output}] = tiles;
    return Object.assign(card, {path, summary, triangles, thumbnail, views, output});
  }
  const models = tiles.filter(tile => tile.triangles !== null).length;
  const images = tiles.length - models;
  card.summary = [models && counted(models, "model"), images && counted(images, "image")].filter(Boolean).join(", ");
  card.members = tiles;
  return card;
}

/**
 * Puts the folder before each title that several have.
 * @param {Entry[]} entries
 */
function tellApart(entries) {
  for (const twins of Map.groupBy(entries, entry => entry.title).values()) {
    for (const entry of twins.length > 1 ? twins : []) {
      const steps = entry.path.split("/");
      const folder = steps[steps.lastIndexOf(entry.title) - 1];
      entry.title = folder ? `${folder}/${entry.title}` : entry.title;
    }
  }
}

/**
 * @param {string} text
 * @returns {Entry[]} One for each line that can be read.
 */
function readCatalog(text) {
  const cards = text.split("\n").filter(Boolean).flatMap(line => {
    try {
      return readCard(line);
    } catch {
      return [];
    }
  });
  tellApart(cards);
  return cards;
}
