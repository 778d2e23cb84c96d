export const THEMES = ['system', 'light', 'dark'] as const;
export type Theme = (typeof THEMES)[number];

const STORED_AS = 'spine-theme';

export function chosenTheme(): Theme {
  const stored = localStorage.getItem(STORED_AS);
  return THEMES.find((theme) => theme === stored) ?? 'system';
}

export function applyTheme(theme: string = chosenTheme()): void {
  localStorage.setItem(STORED_AS, theme);
  document.documentElement.dataset.theme = theme;
}
