// A function's control-flow graph, with zoom, and the list of functions.
import { bindKeys, byId, clamp, element, inputById, listKeys, targetOf } from './dom.js';

/** @import { Drawing, Gesture, Part } from './data.js' */

// Labels are drawn 10 units high. A graph opens at a size that can be read, and may need scrolling.
const READABLE_SCALE = 1.1;
const COMFORTABLE_SCALE = 1.3;
const LARGEST_SCALE = 4;
const ZOOM_STEP = 1.25;
const GRAPH_PADDING = 12; // as in page.css
const SHORTEST_DRAG = 4;

/** @param {Element} node */
function blockOf(node) {
  return Number(/block-(\d+)/.exec(node.getAttribute('class') ?? '')?.[1]);
}

export class GraphView {
  /** @type {Part | undefined} */
  part;
  #view = byId('graph');
  /** @type {SVGSVGElement | null} */
  #picture = null;
  #svg = '';
  #listedNames = '';
  #scale = 1;
  /** The scale that the reader chose, if any. */
  #chosenScale = 0;
  /** @type {Set<number | undefined>} */
  #lit = new Set();
  #cursor = -1;
  #draw;

  /**
   * @param {(part: Part) => Drawing | Promise<Drawing>} draw
   * @param {(block: number, gesture: Gesture) => void} onBlock
   * @param {(name: string) => void} onFunction
   */
  constructor(draw, onBlock, onFunction) {
    this.#draw = draw;
    byId('functions').addEventListener('change', () => onFunction(inputById('functions').value));
    this.#listenToMouse((event) => {
      const node = targetOf(event, '.node');
      if (node) onBlock(blockOf(node), 'click');
    });
    const zoomIn = () => this.#zoom(this.#scale * ZOOM_STEP);
    const zoomOut = () => this.#zoom(this.#scale / ZOOM_STEP);
    const fit = () => this.#zoom(this.#wholeScale());
    byId('zoom-in').addEventListener('click', zoomIn);
    byId('zoom-out').addEventListener('click', zoomOut);
    byId('zoom-fit').addEventListener('click', fit);
    const move = (/** @type {number} */ distance) => {
      const count = this.part?.blocks?.length;
      if (count) onBlock(clamp(this.#cursor + distance, 0, count - 1), 'key');
    };
    bindKeys(this.#view, { ...listKeys(move), '+': zoomIn, '=': zoomIn, '-': zoomOut, 0: fit });
    new ResizeObserver(() => this.#place()).observe(this.#view, { box: 'border-box' });
  }

  /** @param {Part[]} functions */
  list(functions) {
    const names = functions.map(({ name }) => name).join();
    if (names === this.#listedNames) return;
    this.#listedNames = names;
    const options = document.createDocumentFragment();
    for (const { name } of functions) options.append(new Option(name, name));
    byId('functions').replaceChildren(options);
  }

  clear() {
    this.part = undefined;
    this.#picture = null;
    this.#svg = '';
    this.#view.replaceChildren();
    this.list([]);
  }

  /** @param {Part} part */
  async show(part) {
    inputById('functions').value = part.name ?? '';
    if (part === this.part) return;
    if (part.name !== this.part?.name) this.#chosenScale = 0;
    this.part = part;
    this.#cursor = -1;
    const wanted = this.#draw(part);
    if (wanted instanceof Promise) this.#view.setAttribute('aria-busy', 'true');
    const drawing = wanted instanceof Promise ? await wanted : wanted;
    if (part !== this.part) return;
    this.#view.removeAttribute('aria-busy');
    if ('problem' in drawing) {
      this.#view.replaceChildren(element('p', '', drawing.problem));
      this.#svg = '';
    } else if (drawing.svg !== this.#svg) {
      // Graphviz has escaped the labels, which are sysyc's own names in any case.
      this.#view.innerHTML = drawing.svg.replace(/<title>.*?<\/title>/g, '');
      this.#svg = drawing.svg;
    } else return this.#paint();
    this.#picture = this.#view.querySelector('svg');
    this.#place();
  }

  /**
   * @param {Set<number | undefined>} blocks
   * @param {number | undefined} cursor the one to bring into view
   */
  light(blocks, cursor) {
    this.#lit = blocks;
    this.#cursor = cursor ?? this.#cursor;
    this.#paint();
  }

  #paint() {
    if (this.#view.hasAttribute('aria-busy')) return;
    for (const node of this.#view.querySelectorAll('.node:not(.signpost)')) {
      const block = blockOf(node);
      node.classList.toggle('lit', this.#lit.has(block));
      node.classList.toggle('current', block === this.#cursor);
    }
    this.#reveal(this.#cursor);
  }

  /** @param {number} block */
  #reveal(block) {
    const box = this.#view.querySelector(`.block-${block}:not(.signpost)`)?.getBoundingClientRect();
    if (!box) return;
    const { left, top } = this.#view.getBoundingClientRect();
    const { clientWidth, clientHeight } = this.#view;
    if (box.left < left || box.right > left + clientWidth)
      this.#view.scrollLeft += box.left - left - (clientWidth - box.width) / 2;
    if (box.top < top || box.bottom > top + clientHeight)
      this.#view.scrollTop += box.top - top - clientHeight / 3;
  }

  /** The scales at which the graph fills the pane's width, and its height. */
  #fittingScales() {
    const { width = 1, height = 1 } = this.#picture?.viewBox.baseVal ?? {};
    const [across, down] = [this.#view.clientWidth, this.#view.clientHeight];
    return [(across - 2 * GRAPH_PADDING) / width, (down - 2 * GRAPH_PADDING) / height];
  }

  #wholeScale() {
    return Math.min(...this.#fittingScales(), COMFORTABLE_SCALE);
  }

  /** @param {number} scale */
  #resize(scale) {
    this.#scale = scale;
    if (!this.#picture) return;
    const { width, height } = this.#picture.viewBox.baseVal;
    Object.assign(this.#picture.style, {
      width: `${width * scale}px`,
      height: `${height * scale}px`,
    });
  }

  #place() {
    const [across] = this.#fittingScales();
    this.#resize(this.#chosenScale || clamp(across, READABLE_SCALE, COMFORTABLE_SCALE));
    if (this.#cursor < 0) this.#reveal(0);
    this.#paint();
  }

  /**
   * @param {number} scale
   * @param {{ clientX: number, clientY: number }} [pivot] what stays in place; else the middle
   */
  #zoom(scale, pivot) {
    if (!this.#picture) return;
    const view = this.#view.getBoundingClientRect();
    const x = pivot?.clientX ?? view.left + view.width / 2;
    const y = pivot?.clientY ?? view.top + view.height / 2;
    const before = this.#picture.getBoundingClientRect();
    this.#chosenScale = clamp(scale, this.#wholeScale() / ZOOM_STEP, LARGEST_SCALE);
    this.#resize(this.#chosenScale);
    const after = this.#picture.getBoundingClientRect();
    const growth = after.width / before.width;
    this.#view.scrollBy(
      after.left + (x - before.left) * growth - x,
      after.top + (y - before.top) * growth - y,
    );
  }

  /**
   * Dragging scrolls, and the wheel zooms with Ctrl, which is also how a pinch is reported.
   * @param {(event: MouseEvent) => void} onClick
   */
  #listenToMouse(onClick) {
    let dragged = 0;
    this.#view.addEventListener('pointerdown', () => {
      dragged = 0;
    });
    this.#view.addEventListener('pointermove', (event) => {
      if (event.pointerType !== 'mouse' || event.buttons !== 1) return;
      dragged += Math.hypot(event.movementX, event.movementY);
      this.#view.scrollBy(-event.movementX, -event.movementY);
    });
    this.#view.addEventListener('click', (event) => dragged < SHORTEST_DRAG && onClick(event));
    const onWheel = (/** @type {WheelEvent} */ event) => {
      if (!event.ctrlKey) return;
      event.preventDefault();
      this.#zoom(this.#scale * ZOOM_STEP ** clamp(-event.deltaY / 40, -1, 1), event);
    };
    this.#view.addEventListener('wheel', onWheel, { passive: false });
  }
}
