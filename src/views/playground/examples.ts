// The examples of the menu. Each teaches one construct, and the first greets a new reader.
import arrays from './examples/arrays.sy';
import conditions from './examples/conditions.sy';
import errors from './examples/errors.sy';
import faults from './examples/faults.sy';
import floats from './examples/floats.sy';
import loops from './examples/loops.sy';
import promotion from './examples/promotion.sy';
import recursion from './examples/recursion.sy';
import vectors from './examples/vectors.sy';
import { asProgram, type Program } from './program.js';

function example(title: string, program: Partial<Program>): { title: string; program: Program } {
  return { title, program: asProgram(program) };
}

export const EXAMPLES = [
  example('Loops and branches', { name: 'loops.sy', text: loops, input: '27' }),
  example('Short circuits', { name: 'conditions.sy', text: conditions, input: '12 0' }),
  example('Arrays', { name: 'arrays.sy', text: arrays }),
  example('Floats and conversions', { name: 'floats.sy', text: floats, input: '7' }),
  example('Errors and their fixes', { name: 'errors.sy', text: errors, input: '4' }),
  example('Faults at run time', { name: 'faults.sy', text: faults }),
  example('Variables become values', {
    name: 'promotion.sy',
    text: promotion,
    input: '84 36',
    level: 1,
  }),
  example('Recursion', { name: 'recursion.sy', text: recursion, input: '25', level: 2 }),
  example('Vectors', { name: 'vectors.sy', text: vectors, input: '1000', level: 2 }),
];
