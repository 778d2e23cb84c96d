// Control characters, line separators, and the marks that reorder text on screen.
const UNSAFE = /[\p{Cc}\p{Cs}\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]/gu;

/** Someone else's text as one line that a terminal shows and does not obey. */
export function printable(text: string): string {
  return text.replace(UNSAFE, (char) =>
    char === '\n' ? '\\n' : `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}
