// The worker that holds Graphviz.
import { instance } from '@viz-js/viz';
import type { GraphvizJobs } from './jobs.js';
import { serve } from './serve.js';

serve((): GraphvizJobs => {
  const graphviz = instance();
  return {
    async draw(dot) {
      const text = (await graphviz).renderString(dot, { format: 'svg' });
      return text.slice(text.indexOf('<svg'));
    },
  };
});
