// Errors and warnings: underlined in the editor, and listed below it. Both offer the fix.
import { type Diagnostic, setDiagnostics } from '@codemirror/lint';
import type { Text } from '@codemirror/state';
import { button, byId, element } from '../page/dom.js';
import type { Editor } from './editor.js';
import type { Message, Position } from './jobs.js';

const MOST_LISTED = 100;

/** sysyc counts a column in bytes of UTF-8, and the editor in units of UTF-16. */
function offsetOf(doc: Text, { line, column }: Position): number {
  const { from, text } = doc.line(Math.min(line, doc.lines));
  const before = new TextEncoder().encode(text.slice(0, column)).subarray(0, column - 1);
  return from + new TextDecoder().decode(before).length;
}

function describeFix(old: string, replacement: string): string {
  if (!replacement) return `Remove ${old}`;
  return old ? `Write ${replacement}` : `Insert ${replacement}`;
}

function asDiagnostic(
  doc: Text,
  { begin, end, severity, message, notes, fix }: Message,
): Diagnostic {
  const from = offsetOf(doc, begin);
  const lines = notes.map((note) => (note.line ? `line ${note.line}: ` : '') + note.message);
  const diagnostic = {
    from,
    to: offsetOf(doc, end),
    severity,
    message: [message, ...lines].join('\n'),
  };
  if (!fix) return diagnostic;
  const change = { from: offsetOf(doc, fix.begin), to: offsetOf(doc, fix.end), insert: fix.text };
  return {
    ...diagnostic,
    actions: [
      {
        name: describeFix(doc.sliceString(change.from, change.to), fix.text.trim()),
        apply(view) {
          // After an edit the place is no longer known, and a new message is on its way.
          if (view.state.doc !== doc) return;
          view.dispatch({ changes: change, selection: { anchor: change.from + fix.text.length } });
          view.focus();
        },
      },
    ],
  };
}

function listItem(editor: Editor, line: number, diagnostic: Diagnostic): HTMLElement {
  const { from, to, severity, message, actions = [] } = diagnostic;
  const place = button(`${severity}, line ${line}`, () => editor.goTo(from));
  place.className = 'where';
  const fixes = actions.map(({ name, apply }) => button(name, () => apply(editor.view, from, to)));
  return element('li', severity, place, element('span', '', message), ...fixes);
}

/** The messages are of the editor's present text. */
export function showProblems(editor: Editor, messages: Message[]): void {
  const { state } = editor.view;
  const listed = messages.slice(0, MOST_LISTED);
  const diagnostics = listed.map((message) => asDiagnostic(state.doc, message));
  editor.view.dispatch(setDiagnostics(state, diagnostics));
  const items = diagnostics.map((diagnostic, i) => listItem(editor, listed[i].line, diagnostic));
  byId('problems').replaceChildren(...items);
}
