// The page's behaviour. The address holds all that is shown, and show() makes the page follow it.

/**
 * `in` is the id of the open archive, `open` that of the entry in the viewer, and `view` the label of its view.
 * @typedef {Filter & {in: string, open: string, view: string}} Address
 */
/**
 * What a step of the history remembers: the place in the list, and whether Back closes the viewer.
 * @typedef {{count?: number, scroll?: number, focus?: number, backCloses?: boolean}} Place
 */

/** Cards are made as they near the window, this many at a time. */
const batchSize = 24;

const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const form = document.forms[0];
const list = byId("cards");
const viewer = /** @type {HTMLDialogElement} */ (byId("viewer"));

const catalog = readCatalog(byId("ripkit-cards").textContent);
const entriesById = new Map(catalog.flatMap(card => [card, ...card.members]).map(entry => [entry.id, entry]));

/** @type {Entry[]} */
let listed = [];
/** The part of the address that `listed` is for. @type {string | null} */
let listedFor = null;
/** How many cards of `listed` have their elements. */
let madeCount = 0;

/** @returns {Address} */
function currentAddress() {
  const fields = new URLSearchParams(location.hash.slice(1));
  const [q, format, status, inside, open, view] = ["q", "format", "status", "in", "open", "view"].map(key => fields.get(key) ?? "");
  return {q, format, status, in: inside, open, view};
}

/** @type {(address: Partial<Address>) => string} */
const hashOf = address => `#${String(new URLSearchParams(Object.entries(address).filter(([, value]) => value))).replaceAll("%2F", "/")}`;

/**
 * Changes the address without a step in the history.
 * @param {Partial<Address>} changes
 * @param {Place | null} place
 */
function amend(changes, place = history.state) {
  history.replaceState(place, "", hashOf({...currentAddress(), ...changes}));
  show();
}

/** @returns {Place} */
function rememberPlace(card = document.activeElement?.closest(".card")) {
  const place = {...history.state, count: madeCount, scroll: scrollY, focus: card ? [...list.children].indexOf(card) : -1};
  history.replaceState(place, "");
  return place;
}

function show() {
  const address = currentAddress();
  const listKey = hashOf({...address, open: "", view: ""});
  if (listKey !== listedFor) {
    listedFor = listKey;
    showList(address, history.state ?? {});
  }
  const entry = entriesById.get(address.open);
  if (entry) {
    showInViewer(entry, address.view);
  } else {
    viewer.close();
  }
}

// The list.

/**
 * @param {Address} address
 * @param {Place} place
 */
function showList(address, {count = batchSize, scroll = 0, focus = -1}) {
  const archive = entriesById.get(address.in);
  const scope = archive?.members ?? catalog;
  listed = search(scope, address);
  showForm(address, scope);
  showArchive(archive);
  list.classList.toggle("images", Boolean(archive) && scope.every(entry => entry.triangles === null));
  list.replaceChildren();
  madeCount = 0;
  makeCards(count);
  byId("nothing").hidden = listed.length > 0;
  list.children[focus]?.querySelector("a")?.focus({preventScroll: true});
  scrollTo(0, scroll);
}

function makeCards(count = batchSize) {
  const address = currentAddress();
  for (const entry of listed.slice(madeCount, madeCount + count)) {
    const target = entry.members.length > 0 ? {in: entry.id} : {...address, open: entry.id, view: ""};
    // The heading of an open archive has its path already.
    const path = address.in && entry.archive ? entry.path.slice(entry.archive.path.length + 1) : entry.path;
    list.append(cardOf({...entry, path}, hashOf(target), Boolean(address.q || address.status)));
  }
  madeCount = list.childElementCount;
  byId("more").hidden = madeCount === listed.length;
}

/**
 * @param {Address} address
 * @param {Entry[]} scope
 */
function showForm(address, scope) {
  /** @type {(key: "format" | "status", values: string[], fits: (entry: Entry, value: string) => boolean) => void} */
  const fillMenu = (key, values, fits) => {
    form[key].length = 1;
    for (const value of new Set([...values, address[key]].filter(Boolean))) {
      const count = scope.filter(entry => fits(entry, value)).length;
      form[key].add(new Option(`${value === "problems" ? "Warnings and failures" : value} (${count})`, value));
    }
  };
  // Filling a menu anew while it is in use would close it.
  const has = (/** @type {"format" | "status"} */ key) => [...form[key].options].some(option => option.value === address[key]);
  if (form.dataset.scope !== address.in || !has("format") || !has("status")) {
    form.dataset.scope = address.in;
    const formats = new Set(scope.flatMap(entry => [entry, ...entry.members]).map(entry => entry.format));
    fillMenu("format", [...formats].sort(), hasFormat);
    fillMenu("status", ["problems", ...[...new Set(scope.map(entry => entry.status))].sort()], hasStatus);
  }
  for (const key of /** @type {const} */ (["q", "format", "status"])) {
    form[key].value = address[key];
  }
  form.count.value = address.q ? `${listed.length} found` : `${listed.length} of ${scope.length}`;
}

/** @param {Entry | undefined} archive */
function showArchive(archive) {
  byId("archive").hidden = !archive;
  document.title = archive ? `${archive.title} · ripkit gallery` : "ripkit gallery";
  if (archive) {
    const {title, messages} = archive;
    const details = element("details", {}, element("summary", {}, "Messages"), listOfMessages(messages));
    details.open = messages.length <= 3;
    byId("archive-title").textContent = title;
    byId("archive-facts").replaceChildren(factsOf({...archive, members: []}, messages.length > 0 ? details : ""));
  }
}

// The viewer.

/**
 * What next and previous step through. An archive opens in the list instead.
 * @param {Entry} entry
 */
const sequenceFor = entry => listed.includes(entry) ? listed.filter(each => each.members.length === 0) : [entry];

/**
 * A model's sides, or the two sizes of an image.
 * @param {Entry} entry
 * @returns {View[]}
 */
function viewsOf({triangles, views, thumbnail}) {
  if (triangles === null) {
    return views.slice(0, 1).flatMap(({url}) => [{label: "fit", url}, {label: "1:1", url}]);
  }
  return views.length > 0 || !thumbnail ? views : [{label: "preview", url: thumbnail}];
}

/**
 * @param {Entry} entry
 * @param {string} label
 */
function showInViewer(entry, label) {
  const isModel = entry.triangles !== null;
  const views = viewsOf(entry);
  const view = views.find(each => each.label === label) ?? views[0];
  const sequence = sequenceFor(entry);
  const position = sequence.indexOf(entry);
  byId("viewer-title").textContent = entry.title;
  byId("position").textContent = `${position + 1} of ${sequence.length}`;
  byId("previous").ariaDisabled = String(position === 0);
  byId("next").ariaDisabled = String(position === sequence.length - 1);

  const stage = byId("stage");
  stage.className = [view?.label === "1:1" ? "" : "fit", isModel || !view ? "model" : "chequered"].join(" ");
  stage.replaceChildren(view ? pictureOf(entry, view.url, isModel ? `${entry.title}: ${view.label}` : entry.title) : element("p", {}, "No picture"));

  const hadFocus = byId("viewer-side").contains(document.activeElement);
  const buttons = (views.length > 1 ? views : []).map(each => {
    const button = element("button", {"aria-pressed": String(each === view)}, isModel ? pictureOf(entry, each.url) : "", each.label);
    button.onclick = () => amend({view: each.label});
    return button;
  });
  byId("views").replaceChildren(...buttons);
  byId("viewer-facts").replaceChildren(factsOf(entry,
    view ? element("a", {href: view.url}, "Open the picture") : "",
    entry.archive ? element("a", {href: hashOf({in: entry.archive.id})}, `All of ${entry.archive.title}`) : "",
    listOfMessages(entry.messages)));
  if (hadFocus) {
    (buttons[views.indexOf(view)] ?? byId("close")).focus();
  }
  if (!viewer.open) {
    viewer.showModal();
  }
}

/** @param {number} offset */
function stepEntry(offset) {
  const entry = entriesById.get(currentAddress().open);
  const sequence = entry ? sequenceFor(entry) : [];
  const neighbour = entry && sequence[sequence.indexOf(entry) + offset];
  if (neighbour) {
    amend({open: neighbour.id});
  }
}

/** @param {number} offset */
function stepView(offset) {
  const {open, view} = currentAddress();
  const entry = entriesById.get(open);
  const labels = entry ? viewsOf(entry).map(each => each.label) : [];
  amend({view: labels.at((Math.max(labels.indexOf(view), 0) + offset) % labels.length) ?? ""});
}

function closeViewer() {
  if (history.state?.backCloses) {
    history.back();
  } else {
    amend({open: "", view: ""});
  }
}

// Events.

form.oninput = () => amend({q: form.q.value, format: form.format.value, status: form.status.value}, null);
form.onsubmit = event => event.preventDefault();
byId("more").onclick = () => makeCards();
byId("previous").onclick = () => stepEntry(-1);
byId("next").onclick = () => stepEntry(1);
byId("close").onclick = closeViewer;
viewer.oncancel = event => {
  event.preventDefault();
  closeViewer();
};

addEventListener("click", event => {
  const link = event.target instanceof Element ? event.target.closest("a") : null;
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) {
    return;
  }
  const place = viewer.open ? {} : rememberPlace(link.closest(".card"));
  const target = link.getAttribute("href") ?? "";
  if (target.startsWith("#")) {
    event.preventDefault();
    const opensViewer = new URLSearchParams(target.slice(1)).has("open");
    history.pushState(opensViewer ? {...place, backCloses: true} : null, "", target);
    show();
    if (!opensViewer) {
      (currentAddress().in ? byId("archive-title") : list.querySelector("a"))?.focus({preventScroll: true});
    }
  }
});

addEventListener("keydown", event => {
  /** @type {Record<string, () => void>} */
  const actions = viewer.open
    ? {ArrowLeft: () => stepEntry(-1), ArrowRight: () => stepEntry(1), ArrowUp: () => stepView(-1), ArrowDown: () => stepView(1)}
    : {"/": () => form.q.focus()};
  if (actions[event.key] && event.target !== form.q && !event.ctrlKey && !event.metaKey && !event.altKey) {
    event.preventDefault();
    actions[event.key]();
  }
});

addEventListener("scrollend", () => rememberPlace());
addEventListener("popstate", show);
history.scrollRestoration = "manual";

const nearEnd = new IntersectionObserver(sightings => {
  if (sightings.at(-1)?.isIntersecting) {
    makeCards();
    // Observing anew reports again if the end is still near.
    nearEnd.disconnect();
    nearEnd.observe(byId("more"));
  }
}, {rootMargin: "1000px"});
nearEnd.observe(byId("more"));

show();
// Once the page shows, so that the first search is as quick as the rest.
setTimeout(() => entriesById.forEach(searchTextOf));
