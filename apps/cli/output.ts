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

function asText(lines: readonly string[]): string {
  return lines.map((line) => `${printable(line)}\n`).join('');
}
