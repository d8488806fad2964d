// Turns entries into elements. Text only ever becomes text nodes.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {...(Node | string)} children Empty strings add nothing.
 */
function element(tag, attributes, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    node.setAttribute(name, value);
  }
  node.append(...children.filter(Boolean));
  return node;
}

/**
 * An image that is shown much larger than it is keeps its pixels sharp.
 * @param {Entry} entry
 * @param {string} url
 * @param {string} alt
 */
function pictureOf(entry, url, alt = "") {
  const picture = element("img", {loading: "lazy", src: url, alt});
  if (entry.triangles === null) {
    picture.onload = () => picture.classList.toggle("sharp", Math.min(
      picture.clientWidth / picture.naturalWidth, picture.clientHeight / picture.naturalHeight) >= 2);
  }
  return picture;
}

/**
 * An archive shows its largest model, or else some of its images.
 * @param {Entry} entry
 */
function coverOf(entry) {
  const drawn = [entry, ...entry.members].filter(each => each.thumbnail);
  const cover = element("div", {class: "cover"});
  if (drawn.length === 0) {
    cover.classList.add("blank");
    cover.append("No picture");
  } else if (drawn.some(each => each.triangles !== null)) {
    const largest = drawn.reduce((best, each) => (each.triangles ?? -1) > (best.triangles ?? -1) ? each : best);
    cover.append(pictureOf(largest, largest.thumbnail));
  } else {
    const count = drawn.length === 5 ? 4 : Math.min(drawn.length, 6);
    const chosen = Array.from({length: count}, (_, i) => drawn[Math.floor(i * drawn.length / count)]);
    cover.classList.add("chequered", "mosaic");
    cover.style.setProperty("--columns", String(count === 6 ? 3 : Math.min(count, 2)));
    cover.append(...chosen.map(each => pictureOf(each, each.thumbnail)));
  }
  if (entry.members.length > 0) {
    cover.append(element("span", {class: "contents"}, entry.summary));
  }
  return cover;
}

/**
 * Lets a long name wrap between its words.
 * @param {string} name
 */
const withBreaks = name => name.split(/(?<=[_/])|(?=\.)/).flatMap((word, i) => i > 0 ? [element("wbr", {}), word] : word);

/** @param {Message[]} messages */
function listOfMessages(messages) {
  const list = element("ul", {class: "messages"});
  for (const {level, code, text} of messages) {
    list.append(element("li", {"data-level": level}, element("b", {}, level), ` ${text} `, element("code", {}, code)));
  }
  return list;
}

/** @type {(messages: Message[]) => string} */
const tallyOf = messages =>
  Array.from(Map.groupBy(messages, message => message.level), ([level, all]) => counted(all.length, level)).join(", ");

/**
 * @param {Entry} entry
 * @param {...(Node | string)} more
 */
function factsOf(entry, ...more) {
  const summary = entry.members.length > 0 ? "" : entry.summary;
  const status = [entry.status === "ok" || entry.status === "warning" ? "" : entry.status, tallyOf(entry.messages)];
  const said = status.filter(Boolean).join(": ");
  const extension = entry.output.slice(entry.output.lastIndexOf(".") + 1).toUpperCase();
  return element("div", {class: "facts", "data-status": entry.status},
    element("p", {class: "path"}, ...withBreaks(entry.path === entry.title ? "" : entry.path)),
    element("p", {}, [entry.format, summary].filter(Boolean).join(" · ")),
    entry.output && element("a", {class: "output", href: entry.output, "aria-label": `${extension} file of ${entry.title}`}, `${extension} file`),
    said && element("p", {class: "status"}, said),
    ...more);
}

/**
 * @param {Entry} entry
 * @param {string} address Where it leads.
 * @param {boolean} explains Whether to show its gravest message.
 */
function cardOf(entry, address, explains) {
  const gravest = hasProblem(entry) && (explains || entry.status === "failed");
  return element("li", {class: entry.members.length > 0 ? "card archive" : "card"},
    coverOf(entry),
    element("h2", {}, element("a", {href: address}, ...withBreaks(entry.title))),
    factsOf(entry, gravest ? listOfMessages(entry.messages.slice(0, 1)) : ""));
}
