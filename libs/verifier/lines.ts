const LF = 0x0a;
const CR = 0x0d;

/** Far above any line of an export, whose entry and body came in a request of 8 MiB. */
const MAX_LINE_BYTES = 64 * 2 ** 20;

/** Cuts a stream into lines, which may end in LF or in CRLF. */
export class LineSplitter {
  private pieces: Buffer[] = [];
  private pendingBytes = 0;

  /** Whether bytes have come since the last line ended. */
  get isInsideLine(): boolean {
    return this.pendingBytes > 0;
  }

  /** The lines that `chunk` completes. One that is too long to keep comes out empty. */
  *linesOf(chunk: Buffer): Generator<Buffer> {
    let start = 0;
    for (let end; (end = chunk.indexOf(LF, start)) !== -1; start = end + 1) {
      const last = chunk.subarray(start, end);
      const line = this.isInsideLine ? this.takeWith(last) : last;
      yield line.at(-1) === CR ? line.subarray(0, -1) : line;
    }
    this.keep(chunk.subarray(start));
  }

  private keep(piece: Buffer): void {
    this.pendingBytes += piece.length;
    if (this.pendingBytes > MAX_LINE_BYTES) this.pieces = [];
    else if (piece.length > 0) this.pieces.push(piece);
  }

  private takeWith(last: Buffer): Buffer {
    this.keep(last);
    this.pendingBytes = 0;
    return Buffer.concat(this.pieces.splice(0));
  }
}
