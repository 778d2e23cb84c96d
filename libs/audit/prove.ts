import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { Access, type Caller } from '#identity';
import { EventLog, hashSpans } from '#log';
import { SpineError } from '#protocol';
import { consistencySpans, inclusionSpans, type Span } from '#verifier';

export type Claim = { position: number; size: number } | { from: number; to: number };

/** Its result is the hashes of an inclusion or a consistency proof, in base64. */
export class Prove extends Query<string[]> {
  constructor(
    readonly caller: Caller,
    readonly claim: Claim,
  ) {
    super();
  }
}

@QueryHandler(Prove)
export class ProveHandler implements IQueryHandler<Prove> {
  constructor(private readonly log: EventLog) {}

  async execute({ caller, claim }: Prove): Promise<string[]> {
    const { head, registry } = await this.log.snapshot(caller.namespace);
    // A proof has the hash of a neighbouring entry, against which a guess at that entry can be tried.
    const access = Access.of(caller, registry);
    access.require('observe');
    access.requireTeam(undefined, 'the whole log');

    const proof = await hashSpans(this.log.database, caller.namespace, spansOf(claim, head.position));
    if (proof) return proof.map((hash) => hash.toString('base64'));
    throw new Error(
      `An entry or a subtree of ${caller.namespace} is gone. \`spine rebuild\` tells which, and mends a subtree.`,
    );
  }
}

function spansOf(claim: Claim, logSize: number): Span[] {
  const size = 'size' in claim ? claim.size : claim.to;
  if (size > logSize) throw new SpineError('NOT_FOUND', `The log has ${logSize} events, so it has no tree of ${size}.`);
  if ('from' in claim) {
    if (claim.from <= size) return consistencySpans(claim.from, size);
    throw new SpineError('BAD_REQUEST', '`from` is larger than `to`.');
  }
  if (claim.position >= 1 && claim.position <= size) return inclusionSpans(claim.position, size);
  throw new SpineError('BAD_REQUEST', `\`position\` must be from 1 to \`size\`, not ${claim.position}.`);
}
