// Looking at the board: zoom, pan, and a cell's details on hover or focus.

import { MARGIN, Painter } from "./painter.js";

/** @import {Timeline} from "./timeline.js" */

const LARGEST_CELL = 120;
const FACINGS = ["up", "up and right", "right", "down and right", "down", "down and left", "left", "up and left"];

export class Board {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {HTMLElement} detail
   * @param {Timeline} timeline
   */
  constructor(canvas, detail, timeline) {
    this.canvas = canvas;
    this.detail = detail;
    this.timeline = timeline;
    this.painter = new Painter(canvas, timeline);
    this.camera = { x: 0, y: 0, scale: 0 };
    /** @type {number | null} */
    this.inspected = null;
    /** @type {Map<number, [number, number]>} Where each finger or button that is down last was. */
    this.pointers = new Map();

    new ResizeObserver(() => this.fit()).observe(canvas);
    canvas.addEventListener("wheel", (event) => this.#onWheel(event), { passive: false });
    canvas.addEventListener("pointerdown", (event) => {
      canvas.setPointerCapture(event.pointerId);
      this.pointers.set(event.pointerId, [event.offsetX, event.offsetY]);
      this.#inspect(this.#cellAt(event));
    });
    canvas.addEventListener("pointermove", (event) => this.#onMove(event));
    canvas.addEventListener("lostpointercapture", (event) => this.pointers.delete(event.pointerId));
    canvas.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && this.#inspect(null));
    canvas.addEventListener("focus", () => canvas.matches(":focus-visible") && this.moveInspector(0, 0));
    canvas.addEventListener("blur", () => this.#inspect(null));
  }

  /** Draws the current step, and moves to its action if that is out of view. */
  show() {
    this.#reveal(this.timeline.frame.focus[0]);
    this.#draw();
  }

  fit() {
    this.camera.scale = 0;
    this.#draw();
  }

  /**
   * @param {number} factor
   * @param {[number, number]} [pivot] The pixel that stays put: by default the action, or else the middle.
   */
  zoom(factor, pivot) {
    const { camera, canvas } = this;
    const action = this.timeline.frame.focus[0];
    const [x, y] = pivot ?? (this.#isInView(action) ? this.painter.centre(camera, action) : [canvas.clientWidth / 2, canvas.clientHeight / 2]);
    const ratio = Math.min(LARGEST_CELL / camera.scale, factor);
    this.camera = { x: x + (camera.x - x) * ratio, y: y + (camera.y - y) * ratio, scale: camera.scale * ratio };
    this.#draw();
  }

  /**
   * @param {number} down
   * @param {number} right
   */
  moveInspector(down, right) {
    const { rows, cols } = this.timeline.recording;
    const from = this.inspected ?? this.timeline.frame.focus[0] ?? 0;
    const cell = clamp(Math.floor(from / cols) + down, 0, rows - 1) * cols + clamp((from % cols) + right, 0, cols - 1);
    this.#reveal(cell);
    this.#inspect(cell);
  }

  /** @param {WheelEvent} event */
  #onWheel(event) {
    // A board that is already easy to read leaves the wheel to the page.
    if (this.#fittingScale() > 40 && !event.ctrlKey) return;
    event.preventDefault();
    this.zoom(Math.exp(-clamp(event.deltaY, -100, 100) / 300), [event.offsetX, event.offsetY]);
  }

  /** @param {PointerEvent} event */
  #onMove(event) {
    const { offsetX: x, offsetY: y, pointerId } = event;
    const last = this.pointers.get(pointerId);
    if (!last) return this.#inspect(this.#cellAt(event));
    this.pointers.set(pointerId, [x, y]);
    const other = [...this.pointers].find(([id]) => id !== pointerId)?.[1];
    if (other) {
      const before = Math.hypot(last[0] - other[0], last[1] - other[1]);
      return this.zoom(Math.hypot(x - other[0], y - other[1]) / Math.max(1, before), other);
    }
    this.camera.x += x - last[0];
    this.camera.y += y - last[1];
    this.#draw();
  }

  /**
   * @param {PointerEvent} event
   * @returns {number | null}
   */
  #cellAt({ offsetX, offsetY }) {
    const { rows, cols } = this.timeline.recording;
    const row = Math.floor((offsetY - this.camera.y) / this.camera.scale);
    const col = Math.floor((offsetX - this.camera.x) / this.camera.scale);
    return row >= 0 && row < rows && col >= 0 && col < cols ? row * cols + col : null;
  }

  /** @param {number | null} cell */
  #inspect(cell) {
    this.inspected = cell;
    this.#draw();
  }

  /** @param {number | undefined} cell */
  #isInView(cell) {
    if (cell === undefined) return false;
    const [x, y] = this.painter.centre(this.camera, cell);
    return x >= MARGIN && y >= MARGIN && x <= this.canvas.clientWidth && y <= this.canvas.clientHeight;
  }

  /** @param {number | undefined} cell */
  #reveal(cell) {
    if (cell === undefined || this.#isInView(cell)) return;
    const [x, y] = this.painter.centre(this.camera, cell);
    this.camera.x += this.canvas.clientWidth / 2 - x;
    this.camera.y += this.canvas.clientHeight / 2 - y;
  }

  #fittingScale() {
    const { rows, cols } = this.timeline.recording;
    return Math.min(LARGEST_CELL, (this.canvas.clientWidth - MARGIN - 14) / cols, (this.canvas.clientHeight - MARGIN - 6) / rows);
  }

  #draw() {
    const { camera, canvas } = this;
    const { rows, cols } = this.timeline.recording;
    camera.scale = Math.max(camera.scale, this.#fittingScale());
    /**
     * Centres a side that fits, and keeps one that does not from leaving a gap.
     * @type {(start: number, length: number, room: number) => number}
     */
    const place = (start, length, room) => (length <= room - MARGIN ? (room + MARGIN - length) / 2 : clamp(start, room - length, MARGIN));
    camera.x = place(camera.x, cols * camera.scale, canvas.clientWidth - 14);
    camera.y = place(camera.y, rows * camera.scale, canvas.clientHeight - 6);
    canvas.classList.toggle("zoomed", camera.scale > this.#fittingScale());
    this.painter.draw(camera, this.inspected);
    this.#describe();
  }

  #describe() {
    const { detail, inspected, canvas } = this;
    detail.hidden = inspected === null;
    if (inspected === null) return;
    const { cells, roles, cols } = this.timeline.recording;
    const look = cells[this.timeline.board[inspected]];
    const place = `(${Math.floor(inspected / cols) + 1}, ${(inspected % cols) + 1})`;
    const facing = look.facing === null ? "" : `facing ${FACINGS[look.facing]}`;
    detail.textContent = [`${place} ${look.label}`, roles[look.role].name, facing, look.detail].filter(Boolean).join("\n");
    const [x, y] = this.painter.centre(this.camera, inspected);
    const gap = this.camera.scale / 2 + 10;
    const above = y - gap - detail.offsetHeight;
    detail.style.left = `${clamp(x - detail.offsetWidth / 2, 0, canvas.clientWidth - detail.offsetWidth)}px`;
    detail.style.top = `${above >= 0 ? above : y + gap}px`;
  }
}

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 * @returns {number}
 */
function clamp(value, low, high) {
  return Math.max(low, Math.min(high, value));
}
