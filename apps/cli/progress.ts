import { screenWidth } from './screen.js';

const CLEAR_LINE = '\r\x1b[K';

/** Shows on standard error how far a long job is: as one line that changes on a terminal, and else now and then. */
export class Progress implements Disposable {
  private readonly intervalMs = process.stderr.isTTY ? 100 : 5000;
  private shownAtMs = -Infinity;

  /** `doing` is the command's own wording, never a user's. */
  constructor(private readonly doing: string) {}

  /** A `total` of 0 is one that is not known, as for a pipe. */
  show(done: number, total: number, unit: string): void {
    if (performance.now() - this.shownAtMs < this.intervalMs) return;
    this.shownAtMs = performance.now();
    const share = total > 0 ? ` of ${total} ${unit} (${Math.floor((100 * done) / total)}%)` : ` ${unit}`;
    const line = `${this.doing}: ${done}${share}`;
    process.stderr.write(
      process.stderr.isTTY ? CLEAR_LINE + line.slice(0, screenWidth(process.stderr) - 1) : `${line}\n`,
    );
  }

  [Symbol.dispose](): void {
    if (process.stderr.isTTY) process.stderr.write(CLEAR_LINE);
  }
}
