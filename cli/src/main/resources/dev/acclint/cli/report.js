// @ts-check
"use strict";

/** @typedef {{file: string, line: number, message: string}} Place */
/** @typedef {Place & {rule: string, level: string, places: Place[], remarks: string[]}} Finding */
/** @typedef {Place & {details: string[]}} Region */
/** @typedef {Place & {lane: string, bytes: string, share: number}} Row */
/** @typedef {Place & {rows: Row[], more: number}} Aside */
/** @typedef {Place & {total: string, parts: string[], rows: Row[], savings: Place[], asides: Aside[]}} Turn */
/** @typedef {{summary: string[], findings: Finding[], regions: Region[], turns: Turn[], sources: Record<string, Record<number, string>>}} Report */

const PAGE = 100;
const CONTEXT = 2;

/** @type {(selector: string) => HTMLInputElement} */
const find = (selector) => /** @type {HTMLInputElement} */ (document.querySelector(selector));

/** @type {Report} */
const report = JSON.parse(find("#data").textContent ?? "");

/**
 * Strings become text nodes, so nothing in a source file is ever markup.
 * @type {(tag: string, className: string, ...children: (Node | string)[]) => HTMLElement}
 */
const make = (tag, className, ...children) => {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
};

/** @type {(text: string) => (Node | string)[]} */
const prose = (text) => text.split("`").map((part, n) => (n % 2 ? make("code", "", part) : part));

/** @type {(place: Place) => HTMLElement} */
const where = (place) => make("code", "", `${place.file}:${place.line}`);

/** @type {(place: Place) => (Node | string)[]} */
const headline = (place) => [where(place), ": ", ...prose(place.message)];

/** @type {(place: Place) => HTMLElement | string} */
const excerpt = (place) => {
  const lines = report.sources[place.file] ?? {};
  const block = make("pre", "");
  for (let n = place.line - CONTEXT; n <= place.line + CONTEXT; n++) {
    if (n in lines) {
      const text = `${String(n).padStart(5)}  ${lines[n]}\n`;
      block.append(n === place.line ? make("mark", "", text) : text);
    }
  }
  return block.hasChildNodes() ? block : "";
};

/**
 * Its body is made when it is first opened.
 * @type {(title: (Node | string)[], body: () => (Node | string)[]) => HTMLElement}
 */
const item = (title, body) => {
  const details = make("details", "item", make("summary", "", ...title));
  details.addEventListener("toggle", () => details.append(make("div", "", ...body())), { once: true });
  return details;
};

/** @type {(finding: Finding) => HTMLElement} */
const findingItem = (finding) =>
  item([make("b", finding.level, finding.level), " ", where(finding), ": ",  ...prose(finding.message), ` [${finding.rule}]`], () => [
    excerpt(finding),
    ...finding.places.flatMap((place) => [make("p", "", ...prose(place.message), " (", where(place), ")"), excerpt(place)]),
    ...finding.remarks.map((remark) => make("p", "", ...prose(remark))),
  ]);

/** @type {(region: Region) => HTMLElement} */
const regionItem = (region) =>
  item(headline(region), () => [excerpt(region), make("p", ""), make("pre", "", region.details.join("\n"))]);

/**
 * Code is a box in its lane, and a transfer an arrow between the lanes that widens with its bytes.
 * @type {(row: Row) => HTMLElement}
 */
const rowItem = (row) => {
  const body = () => [excerpt(row)];
  if (!row.bytes) {
    return item([make("span", `box ${row.lane}`, ...prose(row.message), make("small", "", where(row)))], body);
  }
  const arrow = make("span", "arrow");
  arrow.style.setProperty("--width", `${1 + Math.round(11 * Math.sqrt(row.share))}px`);
  arrow.setAttribute("role", "img");
  arrow.setAttribute("aria-label", row.lane.replace("-", " the "));
  return item([make("span", `bus ${row.lane}`, make("b", "", ...row.bytes.split(/(?<=\*)/).flatMap((factor) => [factor, make("wbr", "")])), " ", ...prose(row.message), arrow), make("small", "from", where(row))], body);
};

/** @type {(rows: Row[]) => HTMLElement} */
const lanes = (rows) =>
  make("div", "lanes", make("header", "", ...["Host", "Transfers", "Device"].map((name) => make("span", "", name))), ...rows.map(rowItem));

/** @type {(aside: Aside) => HTMLElement} */
const asideItem = (aside) =>
  item(headline(aside), () => [excerpt(aside), lanes(aside.rows), aside.more ? make("p", "", ...prose(`and ${aside.more} more, which the JSON of \`acclint plan\` lists`)) : ""]);

/** @type {(title: string, items: HTMLElement[]) => HTMLElement[]} */
const titled = (title, items) => (items.length ? [make("h4", "", title), ...items] : []);

/** @type {(turn: Turn) => HTMLElement} */
const turnItem = (turn) =>
  make(
    "div",
    "turn",
    make("h3", "", ...headline(turn)),
    make("p", "total", turn.total),
    make("ul", "", ...turn.parts.map((part) => make("li", "", part))),
    lanes(turn.rows),
    ...titled("A port would save, in each turn", turn.savings.map((saving) => item(headline(saving), () => [excerpt(saving)]))),
    ...titled("Under conditions, and not in the total", turn.asides.map(asideItem)),
  );

/** @type {<T>(id: string, all: T[], wanted: (one: T) => boolean, render: (one: T) => HTMLElement) => void} */
const list = (id, all, wanted, render) => {
  const chosen = all.filter(wanted);
  const items = find(`#${id} > div`);
  const more = find(`#${id} > button`);
  const extend = () => {
    const page = chosen.slice(items.childElementCount, items.childElementCount + PAGE).map(render);
    items.append(...page);
    more.hidden = items.childElementCount === chosen.length;
    return page;
  };
  find(`#${id} > h2`).textContent = `${chosen.length} of ${all.length} ${id}`;
  items.replaceChildren();
  extend();
  more.onclick = () => extend()[0].querySelector("summary")?.focus();
};

const show = () => {
  const [level, rule, file] = ["#level", "#rule", "#file"].map((id) => find(id).value);
  list("findings", report.findings, (one) => (!level || one.level === level) && (!rule || one.rule === rule) && one.file.includes(file), findingItem);
  list("regions", report.regions, (one) => one.file.includes(file), regionItem);
};

find("#summary").textContent = report.summary.at(-1) ?? "";
find("#gaps").append(...report.summary.slice(0, -1).map((line) => make("p", "", ...prose(line))));
for (const key of /** @type {const} */ (["level", "rule"])) {
  find(`#${key}`).append(...[...new Set(report.findings.map((finding) => finding[key]))].sort().map((value) => new Option(value)));
}
find("#turns").append(...report.turns.map(turnItem));
find("#turns").hidden = find("#to-turns").hidden = report.turns.length === 0;
find("form").addEventListener("input", show);
find("form").addEventListener("submit", (event) => event.preventDefault());
show();
