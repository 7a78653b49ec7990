// Graphs, drawn when they are looked at. Most keystrokes leave the graph as it was.
import type { Drawing } from '../page/data.js';
import { embeddedScript, Helper } from './helper.js';
import type { GraphvizJobs } from './jobs.js';

const SECONDS_FOR_GRAPHVIZ = 10;
const MOST_DRAWINGS_KEPT = 100;

let graphviz: Promise<Helper<GraphvizJobs>> | undefined;
const drawings = new Map<string, Promise<Drawing>>();

async function drawAnew(dot: string): Promise<Drawing> {
  graphviz ??= embeddedScript('graphviz_worker').then(
    (script) => new Helper(script, null, SECONDS_FOR_GRAPHVIZ),
  );
  const outcome = await (await graphviz).ask('draw', dot);
  if (outcome && 'result' in outcome) return { svg: outcome.result };
  if (outcome) return { problem: `Graphviz did not draw this graph. ${outcome.failure}` };
  // Another graph was wanted in the meantime, and by now it may be this one again.
  drawings.delete(dot);
  return dot === newestDot ? draw(dot) : { problem: '' };
}

let newestDot = '';

export function draw(dot: string): Promise<Drawing> {
  newestDot = dot;
  if (drawings.size > MOST_DRAWINGS_KEPT) drawings.clear();
  const drawing = drawings.get(dot) ?? drawAnew(dot);
  drawings.set(dot, drawing);
  return drawing;
}
