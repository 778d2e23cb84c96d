import { inspect, isDeepStrictEqual, styleText } from 'node:util';

const inColour = process.stdout.isTTY && process.stdout.hasColors();
let chapters = 0;

export function chapter(title: string): void {
  console.log(`\n${styled('bold', `${++chapters}. ${title}`)}`);
}

export function say(text: string): void {
  console.log(indented(text, 3));
}

/** What a program printed, or was given, word for word. */
export function quote(text: string): void {
  console.log(styled('dim', indented(text.trimEnd(), 5)));
}

/** States a fact once the evidence for it is as expected, and otherwise ends the demo. */
export function confirm(fact: string, evidence: unknown, expected: unknown): void {
  if (!isDeepStrictEqual(evidence, expected)) {
    const show = (value: unknown): string => inspect(value, { depth: null });
    throw new Error(`This does not hold: ${fact}\nExpected: ${show(expected)}\nFound: ${show(evidence)}`);
  }
  say(`${styled('green', '✓')} ${fact}`);
}

function indented(text: string, spaces: number): string {
  return text.replace(/^(?=.)/gm, ' '.repeat(spaces));
}

function styled(format: 'bold' | 'dim' | 'green', text: string): string {
  return inColour ? styleText(format, text) : text;
}
