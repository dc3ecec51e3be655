// Takes the place of Sphinx's file of this name. INDEX is written by tools/site/search.py.
// Stemmer and stopwords are Sphinx's, in the language of the site.
document.addEventListener("DOMContentLoaded", () => {
  const EXCERPT_LENGTH = 240;
  // Among equals, a lesson comes before the manual, and that before a docstring.
  const WEIGHTS = { glossary: 1.3, lesson: 1.2, manual: 1, docstring: 0.7 };

  const stemmer = new Stemmer();
  const known = new Map();
  function stem(word) {
    if (!known.has(word)) known.set(word, stemmer.stemWord(word.replace("’", "'")));
    return known.get(word);
  }
  function tellingWords(text) {
    const words = lcdWords.in(text.toLowerCase()).map(match => match[0]);
    const telling = words.filter(word => !stopwords.has(word));
    return telling.length ? telling : words;
  }
  const termsIn = text => tellingWords(text).map(stem);
  const phrase = terms => ` ${terms.join(" ")} `;

  const entries = INDEX.map(entry => {
    // A lesson's number is no part of its name, and nor is a function's module.
    const name = entry.heading.replace(entry.kind === "docstring" ? /.*\./ : /^\d+\. /, "");
    return {
      ...entry,
      name,
      inHeading: termsIn(entry.heading),
      inPage: termsIn(entry.page),
      inText: entry.blocks.flatMap(termsIn),
      inUnquoted: termsIn(entry.unquoted),
    };
  });

  const siteWords = [...known.keys()].sort((a, b) => a.length - b.length);
  const siteTerms = new Set(known.values());

  // A word that is nowhere on the site is taken for the start of one, as "bonfer" is.
  function completed(word) {
    if (word.length < 3 || siteTerms.has(stem(word))) return stem(word);
    return stem(siteWords.find(other => other.startsWith(word)) ?? word);
  }

  // A list of numbers, of which an earlier one counts for more than all the later ones.
  function merit(entry, query, terms) {
    const count = (list, term) => list.filter(each => each === term).length;
    const times = terms.map(term =>
      3 * count(entry.inHeading, term) + count(entry.inText, term) + count(entry.inUnquoted, term) / 2);
    if (!times.some(Boolean)) return [0];
    const found = terms.filter((term, n) => times[n] || entry.inPage.includes(term)).length;
    const typed = entry.name.toLowerCase().replace("’", "'") === query;
    const isCode = entry.kind === "docstring" && /[._]/.test(query) &&
      `.${entry.heading}`.toLowerCase().endsWith(query.replace(/^\.?/, "."));
    const isHeading = phrase(termsIn(entry.name)) === phrase(terms);
    const inHeading = terms.every(term => entry.inHeading.includes(term));
    const isTerm = entry.kind === "glossary";
    // As in BM25, a word counts for less each time, and for less in a long section.
    const length = entry.inText.length + entry.inUnquoted.length / 2;
    const density = times.reduce((sum, n) => sum + n / (n + 1 + length / 150), 0) / terms.length;
    const together = terms.length > 1 && phrase(entry.inText).includes(phrase(terms));
    return [
      found,
      isCode,
      // The function compare comes before a method of that name.
      isCode && entry.heading === entry.name,
      isTerm && isHeading,
      isTerm && typed,
      isHeading && entry.kind !== "docstring",
      isTerm && inHeading,
      typed,
      inHeading && entry.kind !== "docstring",
      WEIGHTS[entry.kind] * (density + together / 2),
    ].map(Number);
  }

  function excerpt(entry, terms) {
    const hits = block => new Set(termsIn(block).filter(term => terms.includes(term))).size;
    // A definition is best read from its start.
    const named = terms.every(term => entry.inHeading.includes(term));
    const [block] = named ? entry.blocks : [...entry.blocks].sort((a, b) => hits(b) - hits(a));
    if (entry.waits && !(block && (named || hits(block)))) {
      return "The text is not shown here, because the lesson asks you to predict first.";
    }
    if (!block) return "";
    const first = lcdWords.in(block).find(([word]) => terms.includes(stem(word.toLowerCase())));
    const late = !named && first?.index > EXCERPT_LENGTH / 2;
    const text = late ? `…${block.slice(block.lastIndexOf(" ", first.index - 60))}` : block;
    if (text.length <= EXCERPT_LENGTH) return text;
    return `${text.slice(0, text.lastIndexOf(" ", EXCERPT_LENGTH))} …`;
  }

  // The entries that have the most of the words, best first.
  window.lcdSearch = typed => {
    const query = typed.trim().toLowerCase().replace(/\(\)$/, "").replace(/^(lcd)?lab\./, ".");
    const terms = tellingWords(query).map(completed);
    const ranked = entries.map(entry => [merit(entry, query, terms), entry]);
    ranked.sort(([a], [b]) => a.reduce((order, value, n) => order || b[n] - value, 0) || 0);
    const most = ranked[0][0][0];
    const best = ranked.filter(([[found]]) => found > 0 && found === most);
    return { found: best.map(([, entry]) => entry), terms, complete: most === terms.length };
  };

  function add(parent, tag, textContent = "", className = "") {
    return parent.appendChild(Object.assign(document.createElement(tag), { textContent, className }));
  }

  const typed = new URLSearchParams(location.search).get("q") ?? "";
  document.querySelectorAll("input[name=q]").forEach(box => (box.value = typed));
  const { found, terms, complete } = lcdSearch(typed);
  const marked = siteWords.filter(word => terms.includes(stem(word)));

  const results = document.getElementById("search-results");
  add(results, "h1", "Search");
  // On a phone, the theme's search box is inside a menu.
  const form = document.querySelector("form[role=search]").cloneNode(true);
  results.append(Object.assign(form, { className: "lcd-search", ariaLabel: "Search again" }));
  form.elements.q.className = "";
  let summary = `${found.length} ${found.length === 1 ? "result" : "results"}.`;
  if (!complete) summary = `No section has all of these words. ${summary}`;
  if (!found.length) summary = terms.length ? "Nothing was found. Check the spelling." : "";
  add(results, "p", summary, "search-summary");
  const list = add(results, "ul", "", "search");
  for (const entry of found) {
    const item = add(list, "li");
    const url = new URL(entry.url, location);
    url.searchParams.set("highlight", marked.join(" "));
    add(item, "a", entry.heading).href = url;
    if (entry.page !== entry.heading) add(item, "span", entry.page, "lcd-where");
    add(item, "p", excerpt(entry, terms), "context");
  }
  lcdWords.mark(list, new Set(marked));
});
