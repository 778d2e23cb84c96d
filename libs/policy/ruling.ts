// The one place where an action is judged: a send, an effect, a dry run or a test.
import { type Contract, termsOf } from '#contracts';
import type { Agent } from '#identity';
import { isoTime, type Registry } from '#log';
import { type ActionClass, HUB_PRINCIPAL, quote, SpineError, UNTRUSTED } from '#protocol';
import { RuleError } from '#rules';
import { type Authority, coversAction, coversKey, type Fault } from './delegation.js';
import type { Requirement } from './events.js';
import { matches } from './patterns.js';
import { policyVersion, type ReadyRule, rulesFor } from './rules.js';

/** The hub's own rules, which no manifest can change. */
export const BUILT_IN = {
  grant: `${HUB_PRINCIPAL}.grant`,
  class: `${HUB_PRINCIPAL}.class`,
  untrusted: `${HUB_PRINCIPAL}.untrusted`,
  version: `${HUB_PRINCIPAL}.version`,
};

export const BUILT_IN_EXPIRY_MS = 86_400_000;

export interface Action {
  sender: Agent;
  /** The one that it sends or, for an effect, the one that it is handling. */
  contract: Contract;
  effect: string | null;
  class: ActionClass;
  payload: unknown;
  key: string | undefined;
  to?: string | undefined;
  marks: readonly string[];
  applies?: Readonly<Record<string, string>> | undefined;
  /** What it acts under. A fault is a grant that has ended. */
  grant: Authority | Fault | undefined;
  /** A reply only answers what was asked, so a grant need not list it. */
  isReply?: boolean;
}

/** One reason not to let an action through as it is. */
export interface Ground extends Requirement {
  outcome: 'deny' | 'approve';
  message: string;
  expiresMs: number;
}

export interface Ruling {
  outcome: 'allow' | 'approve' | 'deny';
  policy: number;
  /** Denials first. */
  grounds: Ground[];
}

export function judge(registry: Registry, action: Action): Ruling {
  const applicable = rulesFor(registry, action.contract, action.effect);
  const values = applicable.length > 0 ? variablesOf(action) : {};
  const found = [
    ...underGrant(action),
    ...applicable.flatMap((rule) => underRule(rule, values)),
    ...underClass(action),
  ];
  const grounds = found.sort((a, b) => Number(b.outcome === 'deny') - Number(a.outcome === 'deny'));
  return { outcome: grounds[0]?.outcome ?? 'allow', policy: policyVersion(registry), grounds };
}

export function denial(registry: Registry, { rule, message }: { rule: string; message: string }): SpineError {
  return new SpineError('POLICY_DENIED', message, { rule, policy: policyVersion(registry) });
}

/** The marks of what an agent sends or does, given those that it inherits. */
export function marksOf({ authority, partner }: Agent, sent: Contract | null, inherited: readonly string[]): string[] {
  const others = inherited.filter((mark) => mark !== UNTRUSTED);
  if (authority.untrusted || partner) return [...others, UNTRUSTED];
  return sent && authority.sanitises.includes(sent.name) ? others : [...inherited];
}

export function classOf(contract: Contract): ActionClass {
  return termsOf(contract).class ?? 'read';
}

function underGrant({ grant, effect, contract, key, isReply }: Action): Ground[] {
  if (!grant || isReply) return [];
  const deny = (message: string): Ground[] => [builtIn(BUILT_IN.grant, 'deny', null, message)];
  if ('fault' in grant) return deny(grant.fault);
  const name = effect === null ? `send:${contract.name}` : `effect:${effect}`;
  if (!coversAction(grant, name)) {
    const advice = 'Its issuer must list it, and each agent on the way must have it under `delegates`.';
    return deny(`The grant does not include ${quote(name)}. ${advice}`);
  }
  return coversKey(grant, key) ? [] : deny("The grant's `data` does not include this business key.");
}

function underRule(
  { name, owner, outcome, approvers, expiresMs, compiled }: ReadyRule,
  values: Record<string, unknown>,
): Ground[] {
  const ground = { rule: name, team: owner, approvers, expiresMs };
  try {
    if (compiled instanceof RuleError) throw compiled;
    const message = outcome === 'deny' ? `The rule ${name} denies this.` : `The rule ${name} holds this for approval.`;
    return compiled.evaluate(values) ? [{ ...ground, outcome, message }] : [];
  } catch (error) {
    if (!(error instanceof RuleError)) throw error;
    return [
      {
        ...ground,
        outcome: 'deny',
        message: `The rule ${name} could not be evaluated, so it denies this. ${error.message}`,
      },
    ];
  }
}

function underClass({ sender, contract, effect, class: kind, marks }: Action): Ground[] {
  if (kind === 'read') return [];
  const name = `${kind}:${effect ?? contract.name}`;
  const team = effect === null ? termsOf(contract).owner : sender.team;
  const grounds: Ground[] = [];
  if (!sender.authority.allow.some((allowance) => allowance === kind || matches(allowance, name))) {
    grounds.push(builtIn(BUILT_IN.class, 'approve', team, `${sender.name} has no allowance for ${quote(name)}.`));
  }
  if (marks.includes(UNTRUSTED)) {
    grounds.push(
      builtIn(BUILT_IN.untrusted, 'approve', team, `This ${kind} rests on untrusted input that nothing has cleared.`),
    );
  }
  return grounds;
}

function builtIn(rule: string, outcome: Ground['outcome'], team: string | null, message: string): Ground {
  return { rule, outcome, team, message, approvers: 1, expiresMs: BUILT_IN_EXPIRY_MS };
}

function variablesOf({ sender, contract, grant, ...action }: Action): Record<string, unknown> {
  const live = grant && !('fault' in grant) ? grant : undefined;
  return {
    sender: sender.name,
    team: sender.team,
    contract: contract.name,
    version: contract.version,
    effect: action.effect,
    class: action.class,
    payload: action.payload,
    key: action.key ?? null,
    to: action.to ?? null,
    marks: action.marks,
    applies: action.applies ?? {},
    grant: live
      ? { subject: live.subject, actions: live.actions, data: live.data, until: isoTime(live.untilMs) }
      : null,
  };
}
