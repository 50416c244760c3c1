// Playing, pausing and seeking.

/** @import {Timeline} from "./timeline.js" */

export class Player {
  /**
   * @param {Timeline} timeline
   * @param {() => number} speed In steps a second.
   * @param {() => void} onChange
   */
  constructor(timeline, speed, onChange) {
    this.timeline = timeline;
    this.speed = speed;
    this.onChange = onChange;
    this.playing = false;
    this.request = 0;
  }

  /** @param {number} step */
  pauseAt(step) {
    cancelAnimationFrame(this.request);
    this.playing = false;
    this.timeline.seek(step);
    this.onChange();
  }

  toggle() {
    const { timeline } = this;
    if (this.playing) return this.pauseAt(timeline.step);
    if (timeline.step === timeline.last) timeline.seek(timeline.first);
    this.playing = true;
    this.onChange();
    this.#playOn(performance.now(), 0);
  }

  /**
   * @param {number} since
   * @param {number} owed The part of a step that is due but not yet taken.
   */
  #playOn(since, owed) {
    this.request = requestAnimationFrame(() => {
      const now = performance.now();
      // A hidden tab gets no frames, and should not leap ahead when it is shown again.
      const due = owed + (Math.min(now - since, 250) * this.speed()) / 1000;
      const step = this.timeline.step + Math.floor(due);
      if (step >= this.timeline.last) return this.pauseAt(step);
      if (due >= 1) {
        this.timeline.seek(step);
        this.onChange();
      }
      this.#playOn(now, due % 1);
    });
  }
}
