import { type Drift, SpineError, type Use } from '#protocol';
import type { Connection } from './connection.js';
import type { Contract, Reading } from './contract.js';

const REPORT = `mutation Report($sends: [UseInput!]!, $reads: [UseInput!]!) {
  report(sends: $sends, reads: $reads) { side contract compatible difference claims }
}`;

/** What one process's code sends and reads. The hub compares it with the registry, and keeps it for `spine seam`. */
export class Deployment {
  private readonly code: { sends: Use[]; reads: Use[] };
  private claims = new Map<string, string[]>();

  constructor(
    private readonly connection: Connection,
    sends: readonly Contract[],
    readings: readonly Reading<unknown>[],
  ) {
    this.code = {
      sends: sends.map(({ ref, jsonSchema }) => ({ contract: ref, schema: jsonSchema })),
      reads: readings.map(({ contract, fields }) => ({ contract: contract.ref, schema: contract.jsonSchema, fields })),
    };
  }

  /** Throws, with the difference, only where this code cannot work against the registry as it is. */
  async report(): Promise<void> {
    const { report } = await this.connection.query<{ report: Drift[] }>(REPORT, this.code);
    const faults = report.filter(({ compatible }) => !compatible);
    if (faults.length > 0) {
      const differences = faults.map(({ difference }) => difference).join(' ');
      const message = `${this.connection.name} cannot run with this code. ${differences} See spine check and spine apply.`;
      throw new SpineError('FORBIDDEN', message, { drift: faults });
    }
    this.claims = new Map(
      report.filter(({ side }) => side === 'READS').map(({ contract, claims }) => [contract, claims]),
    );
  }

  /** For a process that only publishes. The hub checks each of its messages, so nothing rests on the answer. */
  async mention(): Promise<void> {
    await this.connection.send(REPORT, this.code).catch(() => {});
  }

  /** The versions to claim for the handler of `ref`. In the middle of a deploy they may be other than its own. */
  claimsFor(ref: string): string[] {
    return this.claims.get(ref) ?? [ref];
  }
}
