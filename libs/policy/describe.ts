// Who authorised what: approvals and chains of grants, as one caller may see them.
import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import type { Session } from '#database';
import { Access, type Call, type Caller } from '#identity';
import { EventLog, parseBody, type Registry } from '#log';
import { MessageReader, type MessageView, sightOf, waitEndsAt } from '#messaging';
import { senderOf } from '#protocol';
import { isApprovalId, rulesAnsweredBy } from './answer-approval.js';
import { type Approval, approvals, changeOf } from './approvals.js';
import { type Coverage, type Grant, grants } from './grants.js';
import { policyVersion, type Rule, rules } from './rules.js';

export interface ApprovalView extends Omit<Approval, 'message' | 'answers'> {
  expiresAt: number;
  message: MessageView | null;
  effect(): Promise<unknown>;
  answers: { by: string; approved: boolean; at: number; reason(): Promise<string | null> }[];
}

export interface AuthorityView {
  policy: number;
  grants(): Promise<(Partial<Coverage> & { id: string; issuer: string; until: number; revoked: boolean })[]>;
  approvals(): Promise<ApprovalView[]>;
}

/** Undefined where the caller neither sees its message nor may answer it. */
export async function readApproval(
  session: Session,
  access: Access,
  approval: Approval,
): Promise<ApprovalView | undefined> {
  const reader = new MessageReader(session, access.caller.namespace, sightOf(access));
  const [message] = await reader.at([approval.message]);
  const isApprover = rulesAnsweredBy(access, approval).length > 0;
  // Among agents, an effect is the business of its own handler alone.
  const concerns = access.agent ? approval.requester === access.caller.name || !approval.effectOf : true;
  if (!message || !(isApprover || (message.visible && concerns))) return undefined;
  const textAt = async <Content>(position: number): Promise<Content | undefined> =>
    isApprover || message.body !== null ? parseBody<Content>(await reader.bodies.load(position)) : undefined;

  const isInsider = !access.agent?.partner;
  return {
    ...approval,
    expiresAt: approval.expiresAtMs,
    requirements: isInsider ? approval.requirements : [],
    message: message.visible ? message : null,
    effect: async () => (approval.effectOf && (await textAt(approval.position))) ?? null,
    answers: (isInsider ? approval.answers : []).map(({ by, approved, atMs, position }) => ({
      by,
      approved,
      at: atMs,
      reason: async () => (await textAt<{ reason: string }>(position))?.reason ?? null,
    })),
  };
}

export function readAuthority(session: Session, access: Access, message: MessageView): AuthorityView {
  const { namespace } = access.caller;
  const reader = new MessageReader(session, namespace, sightOf(access));
  const load = (positions: readonly number[]): Promise<Grant[]> =>
    session.rows(
      grants.select(
        namespace,
        positions.map((position) => ({ message: position })),
      ),
    );
  return {
    policy: message.policy ?? 0,
    grants: async () => {
      const [own] = await load(message.grant === null ? [] : [message.grant]);
      if (!own) return [];
      const chain = [...(await load(own.above)), own].sort((a, b) => a.message - b.message);
      const described = chain.map(async ({ id, position, untilMs }, index) => ({
        id,
        issuer: senderOf(id),
        until: untilMs,
        revoked: chain.slice(0, index + 1).some(({ revoked }) => revoked !== null),
        ...(message.body !== null && parseBody<Coverage>(await reader.bodies.load(position))),
      }));
      // An agent learns what it was given, and not how much more those above it have.
      return (await Promise.all(described)).slice(access.agent ? -1 : 0);
    },
    approvals: async () => {
      const found = await session.rows(approvals.selectWhere(namespace, 'message', [message.position]));
      const views = await Promise.all(
        found.sort((a, b) => a.position - b.position).map((one) => readApproval(session, access, one)),
      );
      return views.flatMap((view) => view ?? []);
    },
  };
}

/** Waits up to `waitMs` for it to close. */
export class FindApproval extends Query<ApprovalView | undefined> {
  constructor(
    readonly call: Call,
    readonly request: { id: string; waitMs: number },
  ) {
    super();
  }
}

@QueryHandler(FindApproval)
export class FindApprovalHandler implements IQueryHandler<FindApproval> {
  constructor(private readonly log: EventLog) {}

  async execute({
    call: { caller, signal },
    request: { id, waitMs },
  }: FindApproval): Promise<ApprovalView | undefined> {
    const { database } = this.log;
    const untilMs = waitEndsAt(this.log, caller, waitMs);
    using watch = this.log.watch(caller.namespace, [changeOf(id)]);
    for (;;) {
      const access = Access.of(caller, await this.log.registry(caller.namespace));
      const [approval] = isApprovalId(id) ? await database.rows(approvals.select(caller.namespace, [{ id }])) : [];
      const view = approval && (await readApproval(database, access, approval));
      if (view?.state !== 'PENDING' || signal.aborted || performance.now() >= untilMs) return view;
      await watch.wait([changeOf(id)], untilMs - performance.now(), signal);
    }
  }
}

export class DescribePolicy extends Query<{ version: number; rules: Rule[] }> {
  constructor(
    readonly caller: Caller,
    /** A registry of the past to read from. Rights still come from the present one. */
    readonly past?: Registry,
  ) {
    super();
  }
}

@QueryHandler(DescribePolicy)
export class DescribePolicyHandler implements IQueryHandler<DescribePolicy> {
  constructor(private readonly log: EventLog) {}

  async execute({ caller, past }: DescribePolicy): Promise<{ version: number; rules: Rule[] }> {
    const access = Access.of(caller, await this.log.registry(caller.namespace));
    const registry = past ?? access.registry;
    if (!access.can('approve')) access.require('observe');
    return { version: policyVersion(registry), rules: registry.rows(rules).filter(({ retired }) => !retired) };
  }
}
