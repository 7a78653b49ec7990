// The menu of examples, and of the reader's own drafts.
import { inputById } from '../page/dom.js';
import { allDrafts, type Draft } from './drafts.js';
import { EXAMPLES } from './examples.js';
import type { Program } from './program.js';

const LONGEST_EXCERPT = 36;

function describe({ time, program }: Draft): string {
  const when = new Date(time).toLocaleString([], { dateStyle: 'short', timeStyle: 'short' });
  const [firstLine] = program.text.trimStart().split('\n', 1);
  return `${when}  ${firstLine.slice(0, LONGEST_EXCERPT)}`;
}

export function startMenu(onChoose: (program: Program, draftKey?: string) => void): void {
  const menu = inputById('programs');
  const [examples, own] = menu.querySelectorAll('optgroup');
  examples.append(...EXAMPLES.map(({ title }, index) => new Option(title, `${index}`)));
  const listDrafts = () => {
    own.replaceChildren(...allDrafts().map((draft) => new Option(describe(draft), draft.key)));
    own.hidden = !own.firstChild;
  };
  menu.addEventListener('focus', listDrafts);
  menu.addEventListener('pointerdown', listDrafts);
  menu.addEventListener('change', () => {
    const draft = allDrafts().find(({ key }) => key === menu.value);
    const program = (draft ?? EXAMPLES[Number(menu.value)])?.program;
    if (program) onChoose(program, draft?.key);
  });
}

/** For when the program is no longer the one that was chosen. */
export function resetMenu(): void {
  inputById('programs').value = '';
}
