// How the reader left this page, which a reload and Back both bring back.
import { recall, remember } from './storage.js';

/**
 * @typedef {object} Settings
 * @property {string} stage the id of the pass, or '' for the last stage
 * @property {string} tab the value of its button
 * @property {number} line that is pinned
 * @property {boolean} changes
 * @property {boolean} done whether these remarks are shown
 * @property {boolean} missed
 * @property {number[] | null} cuts where the dividers were dragged to
 */

/** @returns {Settings} which saves itself whenever a field is set */
export function loadSettings() {
  const key = `view:${location.pathname}`;
  const defaults = {
    stage: '',
    tab: 'ir',
    line: 0,
    changes: true,
    done: true,
    missed: false,
    cuts: null,
  };
  return new Proxy(
    { ...defaults, ...recall('sessionStorage', key) },
    {
      set(settings, name, value) {
        if (settings[name] === value) return true;
        settings[name] = value;
        remember('sessionStorage', key, settings);
        return true;
      },
    },
  );
}
