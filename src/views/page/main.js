// Starts the page of --emit=html. The playground has a start of its own, and shares the rest.
import { byId, showNotice } from './dom.js';
import { Listing } from './listing.js';
import { compareStages } from './stages.js';
import { startTheme } from './theme.js';
import { Viewer } from './viewer.js';

/** @param {import('./data.js').PageData} data */
function startPage(data) {
  startTheme();
  document.title = `${data.file} - sysyc`;
  byId('file').textContent = data.file;
  if (!data.isUtf8)
    showNotice(
      'This file is not UTF-8, so some of its characters show as \ufffd. That changes nothing in ',
      'the program. If it is GBK, "iconv -f GBK -t UTF-8" converts it.',
    );
  /** @type {Viewer} */
  const viewer = new Viewer(
    new Listing(data.source, (line, gesture) => viewer.pointAtLine(line, gesture)),
  );
  const stages = compareStages(data);
  viewer.settings.stage ||= stages[0].id;
  viewer.show(data, stages);
  byId('source').focus({ preventScroll: true, focusVisible: false });
}

startPage(JSON.parse(byId('data').textContent ?? ''));
