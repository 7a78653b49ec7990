// The playground as a whole: one program, and what follows when it is changed or replaced.
import { byId, hideNotice, inputById, showNotice } from '../page/dom.js';
import { Viewer } from '../page/viewer.js';
import { noteChange, noteLoaded } from './drafts.js';
import { draw } from './drawing.js';
import { Editor } from './editor.js';
import { Helper } from './helper.js';
import type { CompilerJobs, Message } from './jobs.js';
import { resetMenu } from './menu.js';
import { showProblems } from './problems.js';
import { LARGEST_TEXT, type Program, TOO_LARGE } from './program.js';
import { Runner } from './runner.js';

const SECONDS_TO_COMPILE = 20;
const MILLISECONDS_UNNOTICED = 500;

export class Playground {
  readonly editor: Editor = new Editor({
    onEdit: () => this.#onChange(true),
    onPoint: (line, gesture) => this.viewer.pointAtLine(line, gesture),
  });
  readonly viewer = new Viewer(this.editor, draw);
  readonly runner: Runner;
  /** Whether closing the tab would lose text. */
  isAtRisk = false;
  readonly #analyser: Helper<CompilerJobs>;
  #name = '';
  #messages: Message[] = [];
  #hasCompiled = false;
  #dimming = 0;

  /** `script` and `compiler` make a worker that holds sysyc. */
  constructor(script: string, compiler: WebAssembly.Module) {
    this.#analyser = new Helper(script, compiler, SECONDS_TO_COMPILE);
    this.runner = new Runner(new Helper(script, compiler), () => this.program, {
      onEnd: (counts, fault) => {
        this.editor.showCounts(counts);
        showProblems(this.editor, fault ? [fault, ...this.#messages] : this.#messages);
        if (fault) this.editor.reveal(fault.line);
      },
      goToLine: (line) => {
        const { doc } = this.editor.view.state;
        this.editor.goTo(doc.line(Math.min(line, doc.lines)).from);
      },
    });
    byId('dialect').addEventListener('change', () => this.#onChange(false));
    byId('level').addEventListener('change', () => {
      this.viewer.settings.stage = '';
      this.#onChange(false);
    });
    byId('checks').addEventListener('change', () => this.#keep(false));
    byId('input').addEventListener('input', () => this.#keep(false));
  }

  /** Fills the menu of dialects. */
  async start(): Promise<void> {
    // What was typed before the first program is loaded would be replaced by it.
    byId('output').setAttribute('aria-busy', 'true');
    document.body.inert = true;
    const outcome = await this.#analyser.ask('describe');
    document.body.inert = false;
    if (!outcome || 'failure' in outcome) throw new Error(outcome?.failure);
    const { version, dialects } = outcome.result;
    byId('dialect').append(...dialects.map((name) => new Option(name)));
    byId('version').textContent = `sysyc ${version}`;
  }

  get program(): Program {
    return {
      name: this.#name,
      text: this.editor.text,
      input: inputById('input').value,
      dialect: inputById('dialect').value,
      level: Number(inputById('level').value),
      checks: inputById('checks').checked,
    };
  }

  /** Shows a program in place of the present one. It is not run. */
  load(program: Program, draftKey?: string): void {
    if (this.isAtRisk && !confirm('The browser has not stored your program. Replace it?')) return;
    this.isAtRisk = false;
    hideNotice();
    // After a reload, the viewer is as the reader left it.
    if (this.#name) this.viewer.clear();
    this.runner.clear();
    this.#hasCompiled = false;
    this.#name = program.name || 'program.sy';
    document.title = `${this.#name} - sysyc playground`;
    byId('source-title').textContent = this.#name;
    this.editor.load(program.text);
    inputById('input').value = program.input;
    inputById('level').value = `${program.level}`;
    inputById('checks').checked = program.checks;
    this.#chooseDialect(program.dialect);
    noteLoaded(this.program, draftKey);
    this.#analyse();
  }

  run(): void {
    if (byId('run-tab').offsetParent) this.viewer.chooseTab('run');
    this.viewer.widenGraph(false);
    this.runner.run();
  }

  #chooseDialect(dialect: string): void {
    const menu = byId('dialect') as HTMLSelectElement;
    menu.value = dialect;
    if (menu.value) return;
    menu.selectedIndex = 0;
    if (dialect)
      showNotice(`This program is for a dialect that is not here, so it is read as ${menu.value}.`);
  }

  #onChange(isEdit: boolean): void {
    if (isEdit) resetMenu();
    else this.editor.showCounts([]);
    this.#analyse();
    this.#keep(isEdit);
  }

  #keep(isEdit: boolean): void {
    const wasAtRisk = this.isAtRisk;
    this.isAtRisk = !noteChange(this.program, isEdit);
    if (this.isAtRisk && !wasAtRisk)
      showNotice('The browser will not store this program. To keep it, save the .sy file.');
  }

  /** Says why what the viewer shows is not of the present text; '' if it is. */
  #setStale(reason: string): void {
    byId('stale').textContent = reason;
    // Most text has errors while it is being typed, and the panes should not flicker then.
    clearTimeout(this.#dimming);
    const dim = () => document.body.classList.toggle('stale', reason !== '');
    if (reason) this.#dimming = window.setTimeout(dim, MILLISECONDS_UNNOTICED);
    else dim();
  }

  async #analyse(): Promise<void> {
    const { program } = this;
    byId('output').setAttribute('aria-busy', 'true');
    const slowness = setTimeout(() => this.#setStale('Compiling\u2026'), MILLISECONDS_UNNOTICED);
    const isTooLarge = program.text.length > LARGEST_TEXT;
    // Even an empty job overtakes the one before it.
    const outcome = await this.#analyser.ask(
      'analyse',
      isTooLarge ? { ...program, text: '' } : program,
    );
    clearTimeout(slowness);
    if (!outcome) return;
    byId('output').removeAttribute('aria-busy');
    const result = 'result' in outcome && !isTooLarge ? outcome.result : undefined;
    this.#messages = result?.messages ?? [];
    showProblems(this.editor, this.#messages);
    if (!result)
      return this.#setStale('failure' in outcome ? outcome.failure : `This text ${TOO_LARGE}`);
    if ('tokens' in result) {
      this.viewer.showTokens(result.tokens);
      const shown = this.#hasCompiled
        ? 'This is the last version without any.'
        : 'Only its tokens can be shown.';
      return this.#setStale(`The program has errors. ${shown}`);
    }
    this.#hasCompiled = true;
    this.#setStale('');
    this.viewer.show(result.data, result.stages);
  }
}
