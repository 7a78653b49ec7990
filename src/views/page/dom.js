// Small helpers for elements. Text from a program reaches the page only as text nodes.

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} id */
export function inputById(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(string | Node)} children
 */
export function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

/**
 * @param {string} label
 * @param {() => void} act
 */
export function button(label, act) {
  const node = element('button', '', label);
  node.addEventListener('click', act);
  return node;
}

/**
 * The nearest element round the event's target that matches.
 * @param {Event} event
 * @param {string} selector
 * @returns {HTMLElement | null}
 */
export function targetOf(event, selector) {
  return event.target instanceof Element ? event.target.closest(selector) : null;
}

/**
 * Calls the action that a key is bound to, unless the key is a browser's shortcut or is typed text.
 * @param {HTMLElement} node
 * @param {Record<string, (event: KeyboardEvent) => void>} actions
 */
export function bindKeys(node, actions) {
  node.addEventListener('keydown', (event) => {
    // Many keyboards need AltGr or Option for a bracket, and Windows reports AltGr as Ctrl and Alt.
    const isBracket = event.key === '[' || event.key === ']';
    const isShortcut = event.metaKey || (event.altKey ? !isBracket : event.ctrlKey);
    const isTyped = event.key.length === 1 && targetOf(event, 'textarea, select, .cm-editor');
    if (isShortcut || isTyped || !Object.hasOwn(actions, event.key)) return;
    event.preventDefault();
    actions[event.key](event);
  });
}

/**
 * The keys that move through a list.
 * @param {(distance: number) => void} move
 */
export function listKeys(move) {
  return {
    ArrowUp: () => move(-1),
    ArrowDown: () => move(1),
    PageUp: () => move(-20),
    PageDown: () => move(20),
    Home: () => move(-Infinity),
    End: () => move(Infinity),
  };
}

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
export function clamp(value, least, most) {
  return Math.max(least, Math.min(value, most));
}

/**
 * Shows a message above the panes, in place of any other.
 * @param {...(string | Node)} content
 */
export function showNotice(...content) {
  const close = button('Close', hideNotice);
  byId('notice').replaceChildren(element('span', '', ...content), close);
  byId('notice').hidden = false;
}

export function hideNotice() {
  byId('notice').hidden = true;
}
