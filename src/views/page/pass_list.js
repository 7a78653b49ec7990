// The list of passes, which is one stop for the Tab key.
import { bindKeys, byId, element, listKeys, targetOf } from './dom.js';

/** @import { Stage } from './data.js' */

/**
 * @param {Stage} stage
 * @param {number} index
 */
function passItem({ name, summary, isWhole, added, removed }, index) {
  const item = element('div', isWhole ? 'pass whole' : 'pass', element('span', 'title', name));
  if (isWhole) item.append(element('small', '', `${added} lines`));
  if (!isWhole && added) item.append(element('ins', '', `+${added}`));
  if (removed) item.append(element('del', '', `\u2212${removed}`));
  Object.assign(item, { id: `pass-${index}`, title: summary });
  item.setAttribute('role', 'option');
  item.dataset.index = `${index}`;
  return item;
}

export class PassList {
  #list = byId('stages');
  #current = 0;

  /** @param {(index: number) => void} onChoose the index may lie past either end */
  constructor(onChoose) {
    this.#list.addEventListener('click', (event) => {
      const index = targetOf(event, '.pass')?.dataset.index;
      if (index) onChoose(Number(index));
    });
    const move = (/** @type {number} */ distance) => onChoose(this.#current + distance);
    bindKeys(this.#list, {
      ...listKeys(move),
      ArrowLeft: () => move(-1),
      ArrowRight: () => move(1),
    });
  }

  /**
   * @param {Stage[]} stages
   * @param {number} runCount of all passes, with those that changed nothing
   */
  show(stages, runCount) {
    this.#list.replaceChildren(...stages.map(passItem));
    byId('passes').hidden = !runCount;
    byId('pass-count').textContent =
      `${stages.filter((stage) => !stage.isWhole).length} of ${runCount}`;
  }

  /** @param {number} index */
  select(index) {
    this.#list.children[this.#current]?.removeAttribute('aria-selected');
    this.#current = index;
    const item = this.#list.children[index];
    item.setAttribute('aria-selected', 'true');
    this.#list.setAttribute('aria-activedescendant', item.id);
    if (!byId('passes').hidden) item.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }
}
