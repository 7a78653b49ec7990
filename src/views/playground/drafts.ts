// The reader's programs, kept in the browser. A tab keeps the one that it shows. Each that was
// edited is also a draft, which outlasts the tab, and which no example, file or link replaces.
import { recall, remember, rememberedKeys } from '../page/storage.js';
import { asProgram, type Program } from './program.js';

const TAB_KEY = 'playground';
const DRAFT_KEYS = 'draft:';

export interface Draft {
  key: string;
  time: number;
  program: Program;
}

/** The draft that this tab writes to, and its text as this tab last saw it. */
let own: { key: string; text: string } | undefined;

/** The newest first. */
export function allDrafts(): Draft[] {
  const drafts = rememberedKeys(DRAFT_KEYS).map((key) => {
    const stored = recall('localStorage', key);
    return { key, time: Number(stored?.time), program: asProgram(stored?.program) };
  });
  return drafts.sort((one, other) => other.time - one.time);
}

/** What the tab showed before a reload, or else the newest draft. */
export function lastProgram(): { key?: string; program: Program } | undefined {
  const shown = recall('sessionStorage', TAB_KEY);
  return shown ? { key: shown.key, program: asProgram(shown.program) } : allDrafts()[0];
}

/** The tab now shows this program, which is a draft if it has a key. */
export function noteLoaded(program: Program, key?: string): void {
  own = key ? { key, text: program.text } : undefined;
  remember('sessionStorage', TAB_KEY, { key, program });
}

/** Returns whether the browser has kept the change. A draft without text is dropped. */
export function noteChange(program: Program, isEdit: boolean): boolean {
  let isKept = true;
  if (own || isEdit) {
    // If another tab has written to the draft, the two part ways.
    const isOwn = own && recall('localStorage', own.key)?.program?.text === own.text;
    const key = own && isOwn ? own.key : `${DRAFT_KEYS}${Date.now()}-${Math.random()}`;
    isKept = remember('localStorage', key, program.text ? { time: Date.now(), program } : null);
    if (isKept) own = { key, text: program.text };
  }
  const isKeptInTab = remember('sessionStorage', TAB_KEY, { key: own?.key, program });
  // An older text must not come back in place of the draft.
  if (!isKeptInTab) remember('sessionStorage', TAB_KEY, null);
  return isKept;
}
