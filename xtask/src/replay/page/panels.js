// The side table and the legend. Text only ever goes in through `textContent`.

/** @import {Role, Timeline} from "./timeline.js" */

const MOST_ROWS = 200;

/**
 * @param {string} tag
 * @param {string} text
 * @returns {HTMLElement}
 */
function withText(tag, text) {
  const element = document.createElement(tag);
  element.textContent = text;
  return element;
}

/**
 * @param {HTMLElement} list
 * @param {Role[]} roles
 */
export function showLegend(list, roles) {
  for (const { name, symbol, tone, piece } of roles) {
    const swatch = withText("span", tone === "plain" ? "" : symbol);
    swatch.classList.toggle("piece", piece);
    swatch.style.background = `var(--${tone}-${piece ? "solid" : "fill"})`;
    swatch.style.color = piece ? "var(--on-solid)" : `var(--${tone}-ink)`;
    list.appendChild(withText("li", name)).prepend(swatch);
  }
}

/**
 * Marks the rows that this step changed, and scrolls to the first of them.
 * @param {HTMLElement} card
 * @param {HTMLTableElement} table
 * @param {Timeline} timeline
 */
export function showTable(card, table, { recording, frame, step, table: rows }) {
  const changed = new Set(step > 0 ? frame.table.map(([row]) => row) : []);
  const [firstChanged = 0] = changed;
  const start = Math.max(0, Math.min(firstChanged - MOST_ROWS / 2, rows.length - MOST_ROWS));
  const { scrollTop } = card;
  card.hidden = recording.headers.length + rows.length === 0;
  table.replaceChildren();
  table.createTHead().insertRow().append(...recording.headers.map((header) => withText("th", header)));
  const body = table.createTBody();
  for (const [offset, values] of rows.slice(start, start + MOST_ROWS).entries()) {
    const row = body.insertRow();
    row.append(...(values ?? []).map((value) => withText("td", value)));
    row.classList.toggle("changed", changed.has(start + offset));
  }
  card.scrollTop = scrollTop;
  const marked = body.querySelector("tr.changed");
  if (marked instanceof HTMLElement && Math.abs(marked.offsetTop - scrollTop - card.clientHeight / 2) > card.clientHeight / 2 - 40) {
    card.scrollTop = marked.offsetTop - card.clientHeight / 2;
  }
}
