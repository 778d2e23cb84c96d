import { causeOf, type Drift, SpineError, type Use } from '#protocol';
import { type Connection, isRetryable } from './connection.js';
import type { Contract, Reading } from './contract.js';
import { dataOf } from './result.js';

const FAILURES_BEFORE_WARNING = 3;

const REPORT = `mutation Report($sends: [UseInput!]!, $reads: [UseInput!]!) {
  report(sends: $sends, reads: $reads) { revision uses { side contract compatible difference claims } }
}`;

/** How the code stands to the registry, for as long as `revision` holds. */
export interface Reported {
  revision: string;
  uses: Drift[];
}

/** What one process's code sends and reads. The hub compares it with the registry, and keeps it for `spine seam`. */
export class Deployment {
  private readonly code: { sends: Use[]; reads: Use[] };
  private known: Reported | undefined;
  private asking: Promise<Reported> | undefined;

  constructor(
    private readonly connection: Connection,
    sends: readonly Contract[],
    readings: readonly Reading<unknown>[],
    private readonly warn: (error: Error) => void,
  ) {
    const served = readings.map(({ contract }) => contract);
    // Whoever serves a task sends its reply, and whoever asks for it reads that.
    this.code = {
      sends: withReplies(sends.map(useOf), served),
      reads: withReplies(
        readings.map(({ contract, fields }) => ({ ...useOf(contract), fields })),
        sends,
      ),
    };
  }

  /** For a start. Throws, with the difference, only where this code cannot work against the registry as it is. */
  async requireCompatible(): Promise<void> {
    let failures = 0;
    const reported = await this.connection.retrying(() =>
      this.report().catch((cause: unknown) => {
        // Or a process with no hub would look like one that works, until it gives up.
        if (isRetryable(cause) && ++failures === FAILURES_BEFORE_WARNING)
          this.warn(new Error(`Waiting to start: ${causeOf(cause)}`, { cause }));
        throw cause;
      }),
    );
    const fault = faultIn(reported, `${this.connection.name} cannot run with this code.`);
    if (fault) throw fault;
  }

  /** For a process that is running, which no difference stops. All its workers share one report. */
  async reported(): Promise<Reported> {
    if (this.known) return this.known;
    this.asking ??= this.reportAgain().finally(() => (this.asking = undefined));
    return this.asking;
  }

  /** Drops a reported that the hub has called outdated, unless another worker has replaced it already. */
  forget(reported: Reported | undefined): void {
    if (this.known === reported) this.known = undefined;
  }

  /** For a process that only publishes. The hub checks each of its messages, so nothing rests on the answer. */
  async mention(): Promise<void> {
    await this.connection.send(REPORT, this.code).catch(() => {});
  }

  private async report(): Promise<Reported> {
    this.known = dataOf(await this.connection.send<{ report: Reported }>(REPORT, this.code)).report;
    return this.known;
  }

  private async reportAgain(): Promise<Reported> {
    const reported = await this.connection.retrying(() => this.report());
    const fault = faultIn(
      reported,
      `The registry has changed, and ${this.connection.name} now takes only what it can read.`,
    );
    if (fault) this.warn(fault);
    return reported;
  }
}

function useOf({ ref, jsonSchema }: Contract): Use {
  return { contract: ref, schema: jsonSchema };
}

function withReplies(uses: readonly Use[], tasks: readonly Contract[]): Use[] {
  const all = [...uses, ...tasks.flatMap(({ reply }) => (reply ? useOf(reply) : []))];
  return all.filter((use, index) => all.findIndex(({ contract }) => contract === use.contract) === index);
}

/** The versions that the handler of `ref` can read. In the middle of a deploy they may be other than its own, or none. */
export function claimsFor({ uses }: Reported, ref: string): string[] {
  return uses.find(({ side, contract }) => side === 'READS' && contract === ref)?.claims ?? [];
}

function faultIn({ uses }: Reported, consequence: string): SpineError | undefined {
  const drift = uses.filter(({ compatible }) => !compatible);
  if (drift.length === 0) return undefined;
  const differences = drift.map(({ difference }) => difference).join(' ');
  return new SpineError('FORBIDDEN', `${consequence} ${differences} See spine check and spine apply.`, { drift });
}
