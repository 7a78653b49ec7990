// The source in the playground: CodeMirror, made to serve as the viewer's SourceView.
import { defaultKeymap, history, historyKeymap, indentWithTab } from '@codemirror/commands';
import {
  bracketMatching,
  indentOnInput,
  StreamLanguage,
  syntaxHighlighting,
} from '@codemirror/language';
import { clike } from '@codemirror/legacy-modes/mode/clike';
import { lintKeymap } from '@codemirror/lint';
import { searchKeymap } from '@codemirror/search';
import { EditorState, type Extension, type StateEffect } from '@codemirror/state';
import {
  EditorView,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  tooltips,
  type ViewUpdate,
} from '@codemirror/view';
import { tagHighlighter, tags } from '@lezer/highlight';
import { SOURCE_KEYWORDS, SOURCE_TYPES } from '../page/colour.js';
import type { Gesture, Remark, SourceView } from '../page/data.js';
import { byId } from '../page/dom.js';
import type { LineCount } from './jobs.js';
import { countsInMargin, litLines, marks, remarksBelowLines } from './marks.js';

const setOf = (words: string) => Object.fromEntries(words.split(' ').map((word) => [word, true]));

const language = StreamLanguage.define(
  clike({
    name: 'sysy',
    keywords: setOf(SOURCE_KEYWORDS),
    types: setOf(SOURCE_TYPES),
    blockKeywords: setOf('if else while do for switch'),
    typeFirstDefinitions: true, // which the package's types leave out
  } as Parameters<typeof clike>[0]),
);

// The classes are those of page.css.
const colours = tagHighlighter([
  { tag: tags.keyword, class: 'keyword' },
  { tag: tags.typeName, class: 'type' },
  { tag: tags.number, class: 'number' },
  { tag: tags.string, class: 'string' },
  { tag: tags.comment, class: 'comment' },
  { tag: tags.definition(tags.variableName), class: 'name' },
]);

// Ctrl-Enter runs the program.
const editingKeys = defaultKeymap.filter(({ key }) => key !== 'Mod-Enter');

export interface EditorListener {
  /** It must not change the editor. */
  onEdit(): void;
  onPoint(line: number, gesture: Gesture): void;
}

export class Editor implements SourceView {
  readonly view: EditorView;
  readonly #extensions: Extension;
  #text = '';

  constructor(private readonly listener: EditorListener) {
    this.#extensions = [
      [marks, lineNumbers(), highlightSpecialChars(), history()],
      [language, syntaxHighlighting(colours), indentOnInput(), bracketMatching()],
      keymap.of([...editingKeys, ...historyKeymap, ...searchKeymap, ...lintKeymap, indentWithTab]),
      tooltips({ tooltipSpace: (view) => view.dom.getBoundingClientRect() }),
      EditorView.contentAttributes.of({ 'aria-label': 'Source' }),
      EditorView.updateListener.of((update) => this.#onUpdate(update)),
      EditorView.domEventObservers({ mousemove: (event) => this.#onHover(event) }),
    ];
    const parent = byId('source');
    parent.removeAttribute('tabindex');
    this.view = new EditorView({
      parent,
      // The compiler can be at work on an edit while the editor draws it.
      dispatchTransactions: (transactions, view) => {
        const edit = transactions.findLast(({ docChanged }) => docChanged);
        if (edit) {
          this.#text = edit.newDoc.toString();
          listener.onEdit();
        }
        view.update(transactions);
      },
    });
  }

  get text(): string {
    return this.#text;
  }

  /** Starts on another program, with no history to undo. */
  load(text: string): void {
    this.view.setState(EditorState.create({ doc: text, extensions: this.#extensions }));
    this.#text = this.view.state.doc.toString();
    this.view.scrollDOM.scrollTo(0, 0);
  }

  goTo(offset: number): void {
    const anchor = Math.min(offset, this.view.state.doc.length);
    this.view.dispatch({ selection: { anchor }, scrollIntoView: true });
    this.view.focus();
  }

  light(lines: Set<number>): void {
    this.#apply(litLines(this.view.state.doc, lines));
  }

  reveal(line: number): void {
    const { doc } = this.view.state;
    if (line > doc.lines) return;
    this.#apply(EditorView.scrollIntoView(doc.line(line).from, { yMargin: 40, xMargin: 100 }));
  }

  showRemarks(remarks: Remark[]): void {
    this.#apply(remarksBelowLines(this.view.state.doc, remarks));
  }

  /** `counts` are of the present text. They go at the next edit. */
  showCounts(counts: (LineCount | null)[]): void {
    this.#apply(countsInMargin(this.view.state.doc, counts));
  }

  #apply(effects: StateEffect<unknown>): void {
    this.view.dispatch({ effects });
  }

  #onUpdate({ docChanged, selectionSet, state }: ViewUpdate): void {
    if (docChanged || selectionSet)
      this.listener.onPoint(state.doc.lineAt(state.selection.main.head).number, 'key');
  }

  #onHover({ target, buttons }: MouseEvent): void {
    const line = target instanceof Element && !buttons && target.closest('.cm-line');
    if (!line) return;
    this.listener.onPoint(this.view.state.doc.lineAt(this.view.posAtDOM(line)).number, 'hover');
  }
}
