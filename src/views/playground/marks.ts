// What the editor shows beside the text: lit lines, remarks, and the counts of a run.
import {
  type Range,
  RangeSet,
  type RangeValue,
  StateEffect,
  StateField,
  type Text,
} from '@codemirror/state';
import { Decoration, EditorView, GutterMarker, gutter, WidgetType } from '@codemirror/view';
import type { Remark } from '../page/data.js';
import { element } from '../page/dom.js';
import { remarkElement } from '../page/pane.js';
import type { LineCount } from './jobs.js';

/** A set of marks that is replaced whole. An edit moves them along, or else ends them. */
function defineMarks<Value extends RangeValue>(outlastsEdits: boolean) {
  const replace = StateEffect.define<Range<Value>[]>();
  const field = StateField.define<RangeSet<Value>>({
    create: () => RangeSet.empty,
    update(marks, { effects, changes }) {
      const given = effects.find((effect) => effect.is(replace));
      if (given) return RangeSet.of<Value>(given.value, true);
      return outlastsEdits || changes.empty ? marks.map(changes) : RangeSet.empty;
    },
  });
  return { field, replace };
}

class RemarkWidget extends WidgetType {
  constructor(private readonly remark: Remark) {
    super();
  }

  eq({ remark }: RemarkWidget): boolean {
    return remark.text === this.remark.text && remark.pass === this.remark.pass;
  }

  // The editor measures a widget without its margins.
  toDOM(): HTMLElement {
    return element('div', 'remark-room', remarkElement(this.remark));
  }
}

// Made on first use, since it would slow the page's start.
let shortNumber: Intl.NumberFormat | undefined;

class CountMarker extends GutterMarker {
  constructor(
    private readonly count: LineCount,
    private readonly heat: number,
  ) {
    super();
  }

  toDOM(): HTMLElement {
    const { times, instructions } = this.count;
    shortNumber ??= new Intl.NumberFormat('en', {
      notation: 'compact',
      maximumSignificantDigits: 3,
    });
    const node = element(
      'div',
      'count',
      `${times < 10000 ? times : shortNumber.format(times)}\u00d7`,
    );
    node.title = `Times: ${times.toLocaleString('en')}. Instructions: ${instructions.toLocaleString('en')}.`;
    node.style.setProperty('--heat', `${Math.round(100 * this.heat)}%`);
    return node;
  }
}

const lit = defineMarks<Decoration>(true);
const remarks = defineMarks<Decoration>(true);
const counts = defineMarks<GutterMarker>(false);
const litLine = Decoration.line({ class: 'lit' });

export const marks = [
  [lit.field, remarks.field, counts.field],
  EditorView.decorations.from(lit.field),
  EditorView.decorations.from(remarks.field),
  gutter({ class: 'counts', markers: (view) => view.state.field(counts.field) }),
];

// What the compiler said may be of an earlier text, with more lines.
function hasLine(doc: Text, line: number): boolean {
  return line >= 1 && line <= doc.lines;
}

export function litLines(doc: Text, lines: Set<number>): StateEffect<unknown> {
  const present = [...lines].filter((line) => hasLine(doc, line));
  return lit.replace.of(present.map((line) => litLine.range(doc.line(line).from)));
}

export function remarksBelowLines(doc: Text, all: Remark[]): StateEffect<unknown> {
  const below = (remark: Remark) =>
    Decoration.widget({ widget: new RemarkWidget(remark), block: true, side: 1 }).range(
      doc.line(remark.line).to,
    );
  return remarks.replace.of(all.filter(({ line }) => hasLine(doc, line)).map(below));
}

export function countsInMargin(doc: Text, lines: (LineCount | null)[]): StateEffect<unknown> {
  const most = lines.reduce((most, count) => Math.max(most, count?.instructions ?? 0), 1);
  return counts.replace.of(
    lines.flatMap((count, index) =>
      count
        ? new CountMarker(count, count.instructions / most).range(doc.line(index + 1).from)
        : [],
    ),
  );
}
