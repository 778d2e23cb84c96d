import { createInterface } from 'node:readline';

/** Holds a listing back until a person asks for more. */
export class Stepper implements Disposable {
  private readonly reader;
  private readonly lines;
  private free = 1;

  constructor(input: NodeJS.ReadableStream) {
    this.reader = createInterface({ input, terminal: false });
    this.lines = this.reader[Symbol.asyncIterator]();
  }

  /** Resolves once the next item may be shown, or with false where the person has had enough. The first needs no key. */
  async next(): Promise<boolean> {
    if (this.free === 0) {
      const line = await this.lines.next();
      const answer = line.done ? 'q' : line.value.trim().toLowerCase();
      if (answer === 'q') return false;
      this.free = answer === 'c' ? Infinity : /^[1-9]\d*$/.test(answer) ? Number(answer) : 1;
    }
    this.free--;
    return true;
  }

  [Symbol.dispose](): void {
    this.reader.close();
  }
}
