import { causeOf, describeIssues, issuesOf, senderOf } from '#protocol';
import { ZodError } from 'zod';
import { BodyCheck } from './bodies.js';
import * as events from './events.js';
import type { EntryLine } from './export-format.js';
import type { Findings } from './findings.js';
import { type Handover, parseHandover } from './handover.js';
import { KeyHistory } from './key-history.js';
import { SealCheck } from './seals.js';

/** Reads the entries in order, and checks what they say: keys, seals and bodies. */
export class Contents {
  namespace: { name: string; origin: string } | undefined;
  messages = 0;
  /** Where each epoch after the first began. */
  readonly restores: { epoch: number; position: number }[] = [];
  readonly handovers: Handover[] = [];
  readonly keys: KeyHistory;
  readonly seals: SealCheck;
  readonly bodies: BodyCheck;

  constructor(private readonly findings: Findings) {
    this.keys = new KeyHistory(findings);
    this.seals = new SealCheck(this.keys, findings);
    this.bodies = new BodyCheck(findings);
  }

  read(line: EntryLine): void {
    const { position } = line;
    try {
      const entry = events.entrySchema.parse(JSON.parse(line.entry));
      if (entry.position === position) this.bodies.check(line, this.follow(entry) ?? entry.data.digest);
      else this.findings.add('ORDER', position, `The entry here is that of position ${entry.position}.`);
    } catch (error) {
      const cause = error instanceof ZodError ? describeIssues(issuesOf(error)) : causeOf(error);
      this.findings.add('ENTRY', position, `The entry is malformed: ${cause}.`);
    }
  }

  /** Returns the digest of a message, which is in its header. */
  private follow({ type, position, at, data }: events.Entry): string | undefined {
    switch (type) {
      case 'message.published':
        return this.message(position, Date.parse(at), data);
      case 'seal.recorded':
        this.seals.recorded(position, Date.parse(at), events.sealSchema.parse(data).token, this.namespace?.origin);
        break;
      case 'namespace.created':
        if (position === 1) this.namespace = events.namespaceSchema.parse(data);
        break;
      case 'key.added':
        this.keys.add(position, events.keyAddedSchema.parse(data));
        break;
      case 'key.retired':
      case 'key.revoked':
        this.keys.end(position, events.keyEndedSchema.parse(data).kid, type === 'key.revoked');
        break;
      case 'hub-key.rotated':
        this.handovers.push(parseHandover(events.rotationSchema.parse(data).checkpoint));
        break;
      case 'bodies.erased':
        this.bodies.erased(events.erasureSchema.parse(data).positions);
        break;
      case 'epoch.started':
        this.restores.push({ epoch: events.epochSchema.parse(data).epoch, position });
        break;
    }
    return undefined;
  }

  private message(position: number, atMs: number, data: unknown): string {
    const { id, contract, header, seal, callerKid } = events.messageSchema.parse(data);
    const signed = events.headerSchema.parse(JSON.parse(header));
    if (signed.id !== id || signed.contract !== contract) {
      this.findings.add('SEAL', position, 'The entry names another id or contract than the header that was signed.');
    }
    this.seals.admitted(position, atMs, { sender: senderOf(signed.id), header, seal, callerKid });
    this.messages++;
    return signed.digest;
  }
}
