// Fitting text to a terminal. A pipe or a file has no width, and gets every line whole.
import { printable } from '#protocol';

const NARROWEST = 40;
/** Near enough to what terminals draw in two cells. */
const WIDE =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{Emoji_Presentation}\u3000-\u303f\uff01-\uff60]/gu;

export function screenWidth(stream: NodeJS.WriteStream = process.stdout): number {
  return stream.isTTY && stream.columns > 0 ? Math.max(stream.columns, NARROWEST) : Infinity;
}

export function fits(line: string, width: number): boolean {
  return width === Infinity || cellsOf(printable(line)) <= width;
}

/** `text` after `lead`, and going on beneath itself. Past `maxLines` it ends in an ellipsis. */
export function wrap(lead: string, text: string, width: number, maxLines = Infinity): string[] {
  if (fits(lead + text, width)) return [lead + text];
  const room = width - lead.length;
  const lines: string[] = [];
  // Escapes take room too, so they are made first.
  for (let rest = printable(text); rest !== '';) {
    const line = lineOf(rest, room);
    const isCut = line !== rest && lines.length + 1 === maxLines;
    lines.push(isCut ? `${startOf(rest, room - 1)}…` : line);
    rest = isCut ? '' : rest.slice(line.length).trimStart();
  }
  return lines.map((line, index) => (index === 0 ? lead : ' '.repeat(lead.length)) + line);
}

/** Ends at a space if it can, so that an id stays in one piece to be copied. */
function lineOf(text: string, room: number): string {
  const start = startOf(text, room);
  const space = text.lastIndexOf(' ', start.length);
  return start === text || space <= 0 ? start : text.slice(0, space);
}

function startOf(text: string, room: number): string {
  let start = '';
  let used = 0;
  for (const char of text) {
    used += cellsOf(char);
    if (used > room) break;
    start += char;
  }
  return start;
}

function cellsOf(text: string): number {
  return text.replace(WIDE, '  ').length;
}
