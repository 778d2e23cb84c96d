// All output goes through here, so that no text from a user can steer a terminal.
import { printable } from '#protocol';

export function print(lines: readonly string[]): void {
  process.stdout.write(asText(lines));
}

export function printError(lines: readonly string[]): void {
  process.stderr.write(asText(lines));
}

/** One line. What `printable` escapes can only stand in a string, where its escapes are JSON's own. */
export function printJson(value: unknown): void {
  print([JSON.stringify(value)]);
}

/** Resolves once all that was printed has been handed on, which for a slow reader of a pipe can take a while. */
export async function outputFlushed(): Promise<void> {
  await Promise.all([process.stdout, process.stderr].map((stream) => new Promise((done) => stream.write('', done))));
}

function asText(lines: readonly string[]): string {
  return lines.map((line) => `${printable(line)}\n`).join('');
}
