// Opening the reader's files, and saving ours.
import { button, byId, inputById, showNotice } from '../page/dom.js';
import { LARGEST_TEXT, TOO_LARGE } from './program.js';

type OnOpen = (name: string, text: string) => void;

async function open(file: File, onOpen: OnOpen): Promise<void> {
  if (file.size > LARGEST_TEXT) return showNotice(`${file.name} ${TOO_LARGE}`);
  const bytes = await file.arrayBuffer().catch(() => showNotice(`${file.name} cannot be read.`));
  if (!bytes) return;
  const openAs = (encoding: string) => onOpen(file.name, new TextDecoder(encoding).decode(bytes));
  const text = new TextDecoder().decode(bytes);
  onOpen(file.name, text);
  if (!text.includes('\ufffd')) return;
  showNotice(
    `${file.name} is not UTF-8, so some of its characters have become \ufffd. Read it as `,
    button('GBK', () => openAs('gbk')),
    ' or ',
    button('UTF-16', () => openAs('utf-16')),
  );
}

/** By the Open button, or by dropping a file on the page. */
export function listenForFiles(onOpen: OnOpen): void {
  const chooser = inputById('chooser');
  byId('open').addEventListener('click', () => chooser.click());
  chooser.addEventListener('change', () => {
    const [file] = chooser.files ?? [];
    if (file) open(file, onOpen);
    chooser.value = '';
  });
  addEventListener('dragover', (event) => {
    if (event.dataTransfer?.types.includes('Files')) event.preventDefault();
  });
  // Before the editor sees it, which would insert the file's text.
  const onDrop = (event: DragEvent) => {
    const [file] = event.dataTransfer?.files ?? [];
    if (!file) return;
    event.preventDefault();
    event.stopPropagation();
    open(file, onOpen);
  };
  addEventListener('drop', onDrop, { capture: true });
}

export function save(name: string, contents: Blob): void {
  const href = URL.createObjectURL(new Blob([contents], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}
