import type { z } from 'zod';
import type { JsonSchema } from '#compat';
import type { Contract } from '#contracts';
import { on, perRegistry, type Projection, type Registry, Table, type View } from '#log';
import { CLASSES, selects } from '#protocol';
import { compileRule, type Rule as Compiled, RuleError } from '#rules';
import { ruleRegistered, ruleRetired } from './events.js';
import { matches } from './patterns.js';

/** A retired rule keeps its row, so that the policy's version never goes back. */
export type Rule = z.infer<typeof ruleRegistered.schema> & { retired: boolean };

export const rules = new Table<Rule, 'name'>({
  name: 'rules',
  kind: 'registry',
  key: ['name'],
  columns: {
    name: 'text',
    version: 'integer',
    owner: 'text',
    contract: 'text',
    effect: 'json',
    when: 'json',
    outcome: 'text',
    approvers: 'integer',
    expiresMs: 'bigint',
    retired: 'boolean',
  },
});

export const rulesProjection: Projection = {
  tables: [rules],
  reactions: [
    on(ruleRegistered, { evolve: (view, { data }) => view.put(rules, { ...data, retired: false }) }),
    on(ruleRetired, {
      evolve: (view, { data }) => view.put(rules, { ...view.require(rules, data), ...data, retired: true }),
    }),
  ],
};

/** It counts the changes to rules, and is 0 before the first. */
export function versionIn(view: Pick<View, 'rows'>): number {
  return view.rows(rules).reduce((latest, { version }) => Math.max(latest, version), 0);
}

const text = { type: 'string' };
const texts = { type: 'array', items: text };
const orNull = (schema: JsonSchema): JsonSchema => ({ anyOf: [schema, { type: 'null' }] });

const VARIABLES: Record<string, JsonSchema> = {
  sender: text,
  team: text,
  contract: text,
  version: { type: 'integer' },
  effect: orNull(text),
  class: { enum: [...CLASSES] },
  key: orNull(text),
  to: orNull(text),
  marks: texts,
  applies: { type: 'object', additionalProperties: text },
  grant: orNull({ type: 'object', properties: { subject: text, actions: texts, data: orNull(texts), until: text } }),
};

/** `contract` gives the payload its type. Without it the payload may be anything, as an effect's input may. */
export function compileFor(rule: Rule, contract?: Contract): Compiled | RuleError {
  try {
    return compileRule(rule.when, { ...VARIABLES, payload: contract?.schema ?? true });
  } catch (error) {
    if (error instanceof RuleError) return error;
    throw error;
  }
}

/** Whether a rule is about the sends of one contract, and so knows their schema. */
export function isTyped({ contract, effect }: Rule): boolean {
  return contract !== null && effect === null;
}

export interface ReadyRule extends Rule {
  compiled: Compiled | RuleError;
}

const policyOf = perRegistry((registry) => ({
  version: versionIn(registry),
  live: registry.rows(rules).filter(({ retired }) => !retired),
  byContract: new Map<string, ReadyRule[]>(),
}));

export function policyVersion(registry: Registry): number {
  return policyOf(registry).version;
}

/** The rules that apply to a send of a contract or, with `effect`, to that effect of one of its handlers. */
export function rulesFor(registry: Registry, contract: Contract, effect: string | null): ReadyRule[] {
  const { live, byContract } = policyOf(registry);
  let ready = byContract.get(contract.ref);
  if (!ready) {
    ready = live
      .filter((rule) => rule.contract === null || selects(rule.contract, contract.ref))
      .map((rule) => ({ ...rule, compiled: compileFor(rule, isTyped(rule) ? contract : undefined) }));
    byContract.set(contract.ref, ready);
  }
  return ready.filter((rule) => {
    if (effect === null) return rule.effect === null;
    return rule.effect === null ? rule.contract === null : matches(rule.effect, effect);
  });
}
