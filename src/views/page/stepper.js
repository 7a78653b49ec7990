// "Change 2 of 7" with its two buttons, and a mark for each run of rows beside the scroll bar.
import { byId, element } from './dom.js';

/** @import { Range } from './data.js' */

const MOST_MARKS = 300;

export class Stepper {
  /** @type {Range[]} */
  runs = [];
  #position = 0;
  #noun = '';
  #root;
  #marks;
  #onStep;

  /**
   * @param {string} id of the controls; `id`-marks holds the marks
   * @param {(run: Range) => void} onStep
   */
  constructor(id, onStep) {
    this.#root = byId(id);
    this.#marks = byId(`${id}-marks`);
    this.#onStep = onStep;
    const [back, on] = this.#root.querySelectorAll('button');
    back.addEventListener('click', () => this.step(-1));
    on.addEventListener('click', () => this.step(1));
  }

  /**
   * @param {string} noun
   * @param {Range[]} runs
   * @param {number} rowCount
   */
  show(noun, runs, rowCount) {
    this.#noun = noun;
    this.runs = runs;
    this.#root.hidden = !runs.length;
    this.moveTo(0);
    const stride = Math.ceil(runs.length / MOST_MARKS);
    const marks = runs
      .filter((_, index) => index % stride === 0)
      .map(([first, last]) => {
        const mark = element('i', '');
        mark.style.top = `${(100 * first) / rowCount}%`;
        mark.style.height = `${(100 * (last - first + 1)) / rowCount}%`;
        return mark;
      });
    this.#marks.replaceChildren(...marks);
  }

  /** @param {number} position */
  moveTo(position) {
    this.#position = position;
    const count = /** @type {Element} */ (this.#root.firstElementChild);
    count.textContent = `${this.#noun} ${position + 1} of ${this.runs.length}`;
  }

  /** @param {number} distance it goes round at either end */
  step(distance) {
    if (!this.runs.length) return;
    this.moveTo((this.#position + distance + this.runs.length) % this.runs.length);
    this.#onStep(this.runs[this.#position]);
  }
}
