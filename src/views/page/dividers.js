// The lines between the panes of a wide page, which can be dragged. A double click puts them back.
import { byId, clamp } from './dom.js';

/** @import { Settings } from './settings.js' */

/** Where the two lines stand, as fractions of the width that the source, IR and graph share. */
const USUAL_CUTS = [0.37, 0.76];
const LEAST_SHARE = 0.12;

/** @param {Settings} settings */
export function startDividers(settings) {
  const panes = ['source-pane', 'output-pane', 'graph-pane'].map(byId);
  const edges = () => [0, ...(settings.cuts ?? USUAL_CUTS), 1];
  /** @param {number[] | null} cuts */
  const place = (cuts) => {
    settings.cuts = cuts;
    panes.forEach(({ id }, i) => {
      document.body.style.setProperty(`--${id}`, `${100 * (edges()[i + 1] - edges()[i])}`);
    });
  };
  place(settings.cuts);
  ['left-divider', 'right-divider'].map(byId).forEach((divider, i) => {
    divider.addEventListener('dblclick', () => place(null));
    divider.addEventListener('pointerdown', (start) => {
      start.preventDefault();
      divider.setPointerCapture(start.pointerId);
      const width = panes.reduce((sum, pane) => sum + pane.offsetWidth, 0);
      const before = edges();
      divider.onpointermove = ({ clientX }) => {
        const wanted = before[i + 1] + (clientX - start.clientX) / width;
        const cut = clamp(wanted, before[i] + LEAST_SHARE, before[i + 2] - LEAST_SHARE);
        place(before.with(i + 1, cut).slice(1, -1));
      };
    });
    divider.addEventListener('lostpointercapture', () => {
      divider.onpointermove = null;
    });
  });
}
