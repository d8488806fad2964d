// Finds the entries that fit the search, the best match first.

/** @typedef {{q: string, format: string, status: string}} Filter */
/**
 * An entry's text in lower case.
 * @typedef {{names: string[], path: string, words: string[], prose: string}} SearchText
 */

/** How well a word matches. The lower, the better. */
const Rank = {wholeName: 0, startOfName: 1, wordOfName: 2, inName: 3, inPath: 10, elsewhere: 20, none: Infinity};

/** @type {Map<Entry, SearchText>} */
const searchTexts = new Map();

/** @param {Entry} entry */
function searchTextOf(entry) {
  let text = searchTexts.get(entry);
  if (!text) {
    const path = entry.path.toLowerCase();
    const words = [entry.format, ...entry.messages.map(message => message.code)];
    text = {
      names: [lastPart(entry.title.toLowerCase()), lastPart(path)],
      path,
      words,
      prose: [...words, entry.status, ...entry.messages.map(message => message.text)].join("\n").toLowerCase(),
    };
    searchTexts.set(entry, text);
  }
  return text;
}

/**
 * `*` stands for any run of characters and `?` for one. A regular expression could take exponential time.
 * @param {string} pattern
 * @param {string} text
 */
function matchesWildcard(pattern, text) {
  let inPattern = 0;
  let afterStar = -1;
  for (let inText = 0, starEnd = 0; inText < text.length;) {
    if (pattern[inPattern] === "*") {
      afterStar = ++inPattern;
      starEnd = inText;
    } else if (pattern[inPattern] === "?" || pattern[inPattern] === text[inText]) {
      inPattern++;
      inText++;
    } else if (afterStar < 0) {
      return false;
    } else {
      inPattern = afterStar;
      inText = ++starEnd;
    }
  }
  return /^\**$/.test(pattern.slice(inPattern));
}

/**
 * @param {string} word
 * @param {string} name
 */
function rankInName(word, name) {
  const start = name.indexOf(word);
  if (start === 0) {
    return (name[word.length] ?? ".") === "." ? Rank.wholeName : Rank.startOfName;
  }
  return start < 0 ? Rank.none : /[a-z]/.test(name[start - 1]) ? Rank.inName : Rank.wordOfName;
}

/**
 * @param {string} word
 * @returns {(text: SearchText) => number}
 */
function rankerFor(word) {
  if (/[*?]/.test(word)) {
    const fits = (/** @type {string} */ text) => matchesWildcard(word, text);
    const fitsPath = (/** @type {string} */ path) => fits(path) || (word.includes("/") && matchesWildcard(`*/${word}`, path));
    return ({names, path, words}) =>
      names.some(fits) ? Rank.wholeName : fitsPath(path) ? Rank.inPath : words.some(fits) ? Rank.elsewhere : Rank.none;
  }
  return ({names, path, prose}) => {
    const rank = Math.min(rankInName(word, names[0]), rankInName(word, names[1]));
    return rank < Rank.none ? rank : path.includes(word) ? Rank.inPath : prose.includes(word) ? Rank.elsewhere : Rank.none;
  };
}

/** @type {(entry: Entry) => boolean} */
const hasProblem = entry => entry.status === "failed" || entry.messages.some(message => message.level !== "note");

/** @type {(entry: Entry, status: string) => boolean} */
const hasStatus = (entry, status) => !status || (status === "problems" ? hasProblem(entry) : entry.status === status);

/** @type {(entry: Entry, format: string) => boolean} */
const hasFormat = (entry, format) => !format || entry.format === format || entry.members.some(member => member.format === format);

/**
 * Every word must match. A member of an archive comes up on its own only if its name, or its path in the archive, is
 * asked for.
 * @param {Entry[]} entries
 * @param {Filter} filter
 * @returns {Entry[]}
 */
function search(entries, {q, format, status}) {
  const passes = (/** @type {Entry} */ entry) => hasFormat(entry, format) && hasStatus(entry, status);
  const rankers = q.toLowerCase().split(/\s+/).filter(Boolean).map(rankerFor);
  if (rankers.length === 0) {
    return entries.filter(passes);
  }
  const ranksOf = (/** @type {Entry} */ entry) => rankers.map(ranker => ranker(searchTextOf(entry)));
  /** @type {{entry: Entry, rank: number}[]} */
  const matches = [];
  const offer = (/** @type {Entry} */ entry, /** @type {number[]} */ ranks) => {
    const rank = ranks.reduce((sum, each) => sum + each, entry.archive ? 0.5 : 0);
    if (rank < Rank.none && passes(entry)) {
      matches.push({entry, rank});
    }
  };
  for (const entry of entries) {
    const outer = ranksOf(entry);
    offer(entry, outer);
    for (const member of entry.members) {
      const ranks = ranksOf(member);
      if (ranks.some((rank, i) => rank < Rank.inPath || (rank === Rank.inPath && outer[i] > Rank.inPath))) {
        offer(member, ranks);
      }
    }
  }
  return matches.sort((a, b) => a.rank - b.rank).map(match => match.entry);
}
