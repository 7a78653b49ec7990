// Light or dark: as the system prefers, until the reader chooses.
import { byId } from './dom.js';
import { recall, remember } from './storage.js';

export function startTheme() {
  const root = document.documentElement.dataset;
  const system = matchMedia('(prefers-color-scheme: dark)');
  const apply = () => {
    root.theme = recall('localStorage', 'theme') ?? (system.matches ? 'dark' : 'light');
  };
  apply();
  system.addEventListener('change', apply);
  byId('theme').addEventListener('click', () => {
    root.theme = root.theme === 'dark' ? 'light' : 'dark';
    remember('localStorage', 'theme', root.theme);
  });
}
