// Connects the controls, the keys and the address bar to the replay.

import { Board } from "./board.js";
import { showLegend, showTable } from "./panels.js";
import { Player } from "./player.js";
import { Timeline, unpack } from "./timeline.js";

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
function typed(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`the page has no #${id}`);
  return element;
}

/** @param {string} id */
const byId = (id) => typed(id, HTMLElement);

/** @param {boolean} dark */
function setTheme(dark) {
  document.documentElement.dataset.theme = dark ? "dark" : "light";
}

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
setTheme(prefersDark.matches);

const { title, source, first, recording } = await unpack(byId("data").textContent ?? "");
const timeline = new Timeline(recording, first);
const board = new Board(typed("board", HTMLCanvasElement), byId("detail"), timeline);
const player = new Player(timeline, () => Number(typed("speed", HTMLSelectElement).value), render);
const slider = typed("slider", HTMLInputElement);
let addressTimer = 0;

function updateAddress() {
  history.replaceState(null, "", `#step=${timeline.step + 1}`);
}

function render() {
  const { frame, step, last } = timeline;
  byId("counter").textContent = `Step ${step + 1} of ${last + 1}`;
  byId("caption").textContent = frame.caption;
  byId("caption").classList.toggle("notable", frame.notable);
  byId("play").textContent = player.playing ? "Pause" : "Play";
  byId("link").textContent = "Copy link";
  slider.value = String(step + 1);
  showTable(byId("table-card"), typed("table", HTMLTableElement), timeline);
  board.show();
  // Browsers limit how often the address may change.
  clearTimeout(addressTimer);
  addressTimer = window.setTimeout(updateAddress, 150);
}

function followAddress() {
  player.pauseAt(Number(/^#step=(\d+)$/.exec(location.hash)?.[1] ?? 0) - 1);
}

async function copyLink() {
  updateAddress();
  const copied = await navigator.clipboard?.writeText(location.href).then(() => true, () => false);
  byId("link").textContent = copied ? "Copied" : "See address bar";
}

/** @param {boolean} dark */
function switchTheme(dark) {
  setTheme(dark);
  board.show();
}

/** @type {[button: string, keys: string[], action: () => void][]} */
const actions = [
  ["first", ["Home"], () => player.pauseAt(0)],
  ["back", ["ArrowLeft"], () => player.pauseAt(timeline.step - 1)],
  ["play", [" "], () => player.toggle()],
  ["forward", ["ArrowRight"], () => player.pauseAt(timeline.step + 1)],
  ["last", ["End"], () => player.pauseAt(timeline.last)],
  ["previous-event", ["ArrowUp"], () => player.pauseAt(timeline.event(-1))],
  ["next-event", ["ArrowDown"], () => player.pauseAt(timeline.event(1))],
  ["zoom-in", ["+", "="], () => board.zoom(2)],
  ["zoom-out", ["-"], () => board.zoom(0.5)],
  ["zoom-fit", ["0"], () => board.fit()],
  ["link", [], copyLink],
  ["theme", [], () => switchTheme(document.documentElement.dataset.theme !== "dark")],
];

/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** @param {KeyboardEvent} event */
function onKey(event) {
  const { key, target } = event;
  const isTheControlsOwn = target instanceof HTMLSelectElement || (key === " " && target instanceof HTMLButtonElement);
  if (isTheControlsOwn || event.ctrlKey || event.metaKey || event.altKey) return;
  const arrow = event.shiftKey ? ARROWS[key] : undefined;
  const action = arrow ? () => board.moveInspector(...arrow) : actions.find(([, keys]) => keys.includes(key))?.[2];
  if (!action) return;
  event.preventDefault();
  action();
}

document.title = `${title}: ${source}`;
byId("title").textContent = title;
byId("source").textContent = source;
slider.min = String(timeline.first + 1);
slider.max = String(timeline.last + 1);
showLegend(byId("legend"), recording.roles);
for (const [button, , action] of actions) byId(button).addEventListener("click", action);
slider.addEventListener("input", () => player.pauseAt(slider.valueAsNumber - 1));
prefersDark.addEventListener("change", () => switchTheme(prefersDark.matches));
addEventListener("keydown", onKey);
addEventListener("hashchange", followAddress);
followAddress();
