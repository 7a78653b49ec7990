// A link's fragment is `#program=` and a Program as JSON, deflated, in base64url. A fragment is
// never sent to a server.
import { asProgram, LARGEST_TEXT, type Program, TOO_LARGE } from './program.js';

const START = '#program=';
// A short link can unpack to any size. This is room for a text and its input, with their escapes.
const LARGEST_JSON = 4 * LARGEST_TEXT;

export async function linkTo(program: Program): Promise<string> {
  const packed = new Blob([JSON.stringify(program)])
    .stream()
    .pipeThrough(new CompressionStream('deflate'));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
  const fragment = base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
  return new URL(START + fragment, location.href).href;
}

/** undefined if there is too much. */
async function unpack(base64url: string): Promise<string | undefined> {
  const packed = atob(base64url.replaceAll('-', '+').replaceAll('_', '/'));
  const reader = new Blob([Uint8Array.from(packed, (byte) => byte.charCodeAt(0))])
    .stream()
    .pipeThrough(new DecompressionStream('deflate'))
    .pipeThrough(new TextDecoderStream())
    .getReader();
  for (let json = ''; json.length <= LARGEST_JSON;) {
    const { done, value } = await reader.read();
    if (done) return json;
    json += value;
  }
  await reader.cancel();
  return undefined;
}

/** Takes the program out of the page's address, so that a reload shows the reader's edits. */
export async function takeLinkedProgram(): Promise<Program | { problem: string } | undefined> {
  const { hash } = location;
  if (!hash.startsWith(START)) return undefined;
  history.replaceState(null, '', location.href.split('#')[0]);
  try {
    const json = await unpack(hash.slice(START.length));
    const program = json === undefined ? undefined : asProgram(JSON.parse(json));
    if (program && program.text.length <= LARGEST_TEXT) return program;
    return { problem: `The program in this link ${TOO_LARGE}` };
  } catch {
    return { problem: 'This link is damaged or cut short, so its program cannot be read.' };
  }
}
