// Graphs, drawn when they are looked at. Most keystrokes leave the graph as it was.
import type { Drawing } from '../page/data.js';
import { embeddedScript, Helper } from './helper.js';
import type { GraphvizJobs } from './jobs.js';

const SECONDS_FOR_GRAPHVIZ = 10;
const MOST_DRAWINGS_KEPT = 100;

const drawings = new Map<string, Drawing>();
let graphviz: Promise<Helper<GraphvizJobs>> | undefined;
let newest: { dot: string; drawing: Promise<Drawing> } | undefined;

async function drawAnew(dot: string): Promise<Drawing> {
  graphviz ??= embeddedScript('graphviz_worker').then(
    (script) => new Helper(script, null, SECONDS_FOR_GRAPHVIZ),
  );
  const outcome = await (await graphviz).ask('draw', dot);
  if (!outcome) return { problem: 'Another graph was wanted in the meantime.' };
  if ('failure' in outcome)
    return { problem: `Graphviz did not draw this graph. ${outcome.failure}` };
  if (drawings.size >= MOST_DRAWINGS_KEPT) drawings.clear();
  const drawing = { svg: outcome.result };
  drawings.set(dot, drawing);
  return drawing;
}

export function draw(dot: string): Drawing | Promise<Drawing> {
  const known = drawings.get(dot);
  if (known) return known;
  if (newest?.dot !== dot) newest = { dot, drawing: drawAnew(dot) };
  return newest.drawing;
}
