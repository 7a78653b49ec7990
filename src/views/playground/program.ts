// A program with its input and options: what a link carries and a reload keeps.

export interface Program {
  name: string;
  text: string;
  input: string;
  /** As in --std, or '' for the default. */
  dialect: string;
  level: number;
  checks: boolean;
}

/** In characters. Each keystroke compiles the whole text, and stores it. */
export const LARGEST_TEXT = 2 << 20;
export const TOO_LARGE = 'is larger than the 2 MiB that the playground takes. Use sysyc itself.';

export const LEVELS = [0, 1, 2];

const BLANK: Program = {
  name: 'program.sy',
  text: '',
  input: '',
  dialect: '',
  level: 0,
  checks: true,
};

/** Links and storage may hold anything, so only known fields of the right type are taken. */
export function asProgram(value: unknown): Program {
  const given: Record<string, unknown> = Object(value);
  const fields = Object.entries(BLANK).map(([name, usual]) => [
    name,
    typeof given[name] === typeof usual ? given[name] : usual,
  ]);
  const program: Program = Object.fromEntries(fields);
  return LEVELS.includes(program.level) ? program : { ...program, level: BLANK.level };
}
