import type { Session } from '#database';
import { SpineError } from '#protocol';
import { consistencySpans, Frontier, provesConsistency, type TreeHead } from '#verifier';
import { type Head, readHead } from './head.js';
import { hashSpans } from './subtrees.js';

type Tip = Pick<Head, 'position' | 'frontier'>;

/** A log that no longer extends what it once was. */
export interface Breach {
  namespace: string;
  /** The size that it had. */
  known: number;
  /** The size that it has. If that is no smaller, it has forked. */
  found: number;
}

export function treeHeadOf({ position, frontier }: Tip): TreeHead {
  return { size: position, root: new Frontier(position, frontier).root() };
}

/** Whether the database can prove that `later` extends `earlier`. */
export async function extendsTree(
  session: Session,
  namespace: string,
  earlier: TreeHead,
  later: TreeHead,
): Promise<boolean> {
  if (earlier.size > later.size) return false;
  const proof = await hashSpans(session, namespace, consistencySpans(earlier.size, later.size));
  return proof !== undefined && provesConsistency(proof, earlier, later);
}

/**
 * Notices a database that is restored or rewritten under a running hub. Every look at a head shows at no cost whether
 * it has gone back. That it has only grown, where another hub has moved it, takes a proof, and `confirm` asks for one.
 * After the first breach the store refuses everything, since nothing that it has cached can be relied on.
 */
export class Continuity {
  /** Resolves with the first breach. */
  readonly breached: Promise<Breach>;
  private onBreach: (breach: Breach) => void = () => {};
  private refusal: SpineError | undefined;
  private readonly seen = new Map<string, Tip>();
  private readonly proven = new Map<string, Tip>();

  constructor(private readonly session: Session) {
    this.breached = new Promise((resolve) => (this.onBreach = resolve));
  }

  /** The namespaces whose heads have been seen. */
  get namespaces(): string[] {
    return [...this.seen.keys()];
  }

  /** Call this before reading a head, and what it returns with that head. A read may be older than a later commit. */
  expect(namespace: string): (head: Tip | undefined) => void {
    if (this.refusal) throw this.refusal;
    const known = this.seen.get(namespace);
    return (head) => {
      if (
        known &&
        (!head || head.position < known.position || (head.position === known.position && !isSame(head, known)))
      ) {
        throw this.refuse({ namespace, known: known.position, found: head?.position ?? 0 });
      }
      if (head) advance(this.seen, namespace, head);
    };
  }

  async readHead(namespace: string): Promise<Head | undefined> {
    const check = this.expect(namespace);
    const head = await readHead(this.session, namespace);
    check(head);
    return head;
  }

  /** Notes this hub's own commit, which needs no proof. */
  committed(before: Head, after: Tip): void {
    const { namespace } = before;
    advance(this.seen, namespace, after);
    const proven = this.proven.get(namespace);
    if (proven && isSame(proven, before)) this.proven.set(namespace, after);
  }

  /** The last tree that is known to extend all before it. It asks the database nothing. */
  lastProven(namespace: string): TreeHead | undefined {
    const proven = this.proven.get(namespace);
    return proven && treeHeadOf(proven);
  }

  /** The tree as it is now, once it is proven to extend `earlier`. With nothing earlier, it is taken on trust. */
  async confirm(namespace: string, earlier: TreeHead | undefined = this.lastProven(namespace)): Promise<TreeHead> {
    const head = (await this.readHead(namespace)) ?? { position: 0, frontier: Buffer.alloc(0) };
    const tree = treeHeadOf(head);
    if (earlier && !(await extendsTree(this.session, namespace, earlier, tree))) {
      throw this.refuse({ namespace, known: earlier.size, found: tree.size });
    }
    advance(this.proven, namespace, head);
    return tree;
  }

  private refuse(breach: Breach): SpineError {
    this.onBreach(breach);
    return (this.refusal ??= new Discontinued(breach));
  }
}

/** What callers are told after a breach. It may be another namespace's, so only the operator gets its details. */
export class Discontinued extends SpineError {
  constructor(readonly breach: Breach) {
    super('UNAVAILABLE', 'The hub is stopping, because its database has lost or changed part of the log.');
  }
}

function isSame(a: Tip, b: Tip): boolean {
  return a.position === b.position && a.frontier.equals(b.frontier);
}

function advance(tips: Map<string, Tip>, namespace: string, tip: Tip): void {
  if (tip.position >= (tips.get(namespace)?.position ?? 0)) tips.set(namespace, tip);
}
