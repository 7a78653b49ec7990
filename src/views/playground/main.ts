// Starts the playground, and gives the buttons of its heading their work.
import { byId, element, showNotice } from '../page/dom.js';
import { startTheme } from '../page/theme.js';
import { lastProgram } from './drafts.js';
import { EXAMPLES } from './examples.js';
import { listenForFiles, save } from './files.js';
import { embedded, embeddedScript, Helper } from './helper.js';
import type { CompilerJobs } from './jobs.js';
import { linkTo, takeLinkedProgram } from './link.js';
import { resetMenu, startMenu } from './menu.js';
import { Playground } from './playground.js';
import type { Program } from './program.js';

/** Each template of playground.html names the element of page.html that it follows. */
function addControls(): void {
  for (const template of document.querySelectorAll('template'))
    document.querySelector(template.dataset.after ?? '')?.after(template.content);
  byId('file').textContent = 'playground';
}

async function share(program: Program): Promise<void> {
  const link = await linkTo(program);
  const box = Object.assign(element('input', 'link'), {
    value: link,
    readOnly: true,
    ariaLabel: 'Link',
  });
  const isCopied = await navigator.clipboard?.writeText(link).then(
    () => true,
    () => false,
  );
  const advice =
    location.protocol === 'file:'
      ? ' For a link that works on other computers, put this page on a web site.'
      : '';
  showNotice(
    `${isCopied ? 'Copied a' : 'A'} link to this program, its input and its options.${advice} `,
    box,
  );
  box.select();
}

async function saveLlvm(compiler: Helper<CompilerJobs>, program: Program): Promise<void> {
  const outcome = await compiler.ask('compile', program);
  if (!outcome) return;
  if ('failure' in outcome) showNotice(outcome.failure);
  else if (!outcome.result) showNotice('The program has errors, so there is no IR to save.');
  else save(`${program.name.replace(/\.\w+$/, '')}.ll`, outcome.result);
}

function listen(playground: Playground, compiler: Helper<CompilerJobs>): void {
  const onClick = (id: string, act: (program: Program) => void) =>
    byId(id).addEventListener('click', () => act(playground.program));
  onClick('run', () => playground.run());
  onClick('share', share);
  onClick('save-source', ({ name, text }) =>
    save(`${name.replace(/\.sy$/, '')}.sy`, new Blob([text])),
  );
  onClick('save-llvm', (program) => saveLlvm(compiler, program));
  startMenu((program, draftKey) => playground.load(program, draftKey));
  listenForFiles((name, text) => {
    resetMenu();
    playground.load({ ...playground.program, name, text });
  });
  addEventListener('keydown', (event) => {
    if (event.key !== 'Enter' || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    playground.run();
  });
  addEventListener('beforeunload', (event) => playground.isAtRisk && event.preventDefault());
}

async function start(): Promise<void> {
  startTheme();
  addControls();
  const [script, module, linked] = await Promise.all([
    embeddedScript('compiler_worker'),
    embedded('sysyc').then(async (file) => WebAssembly.compile(await file.arrayBuffer())),
    takeLinkedProgram(),
  ]);
  const playground = new Playground(script, module);
  await playground.start();
  listen(playground, new Helper(script, module));

  const follow = (link: typeof linked) => {
    if (link && 'problem' in link) showNotice(link.problem);
    else if (link) playground.load(link);
  };
  if (!linked || 'problem' in linked) {
    const { program, key } = lastProgram() ?? { program: EXAMPLES[0].program, key: undefined };
    playground.load(program, key);
  }
  follow(linked);
  addEventListener('hashchange', async () => follow(await takeLinkedProgram()));
}

start().catch((error) => showNotice(`The playground cannot start in this browser: ${error}`));
