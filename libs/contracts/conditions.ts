import type { Registry } from '#log';
import type { Issue } from '#protocol';
import { compileRule, type Rule, RuleError } from '#rules';
import { type Contract, requireContract } from './contracts.js';

const compiled = new WeakMap<Contract, Map<string, Rule>>();

/** What keeps a task's conditions from ever being judged, by pointers into its entry. */
export function conditionFaults(registry: Registry, task: Contract): Issue[] {
  return Object.keys(task.conditions).flatMap((name) => {
    const rule = orError(() => ruleFor(registry, task, name));
    return rule instanceof RuleError ? { path: `/conditions/${name}`, message: rule.message.replace(/\.$/, '') } : [];
  });
}

/** The first condition that a reply does not meet. One that cannot be evaluated is not met. */
export function unmetCondition(
  registry: Registry,
  task: Contract,
  payloads: { request: unknown; reply: unknown },
): { name: string; message: string } | undefined {
  for (const [name, expression] of Object.entries(task.conditions)) {
    const holds = orError(() => ruleFor(registry, task, name).evaluate(payloads));
    if (holds === true) continue;
    const cause = holds ? ` ${holds.message}` : '';
    return { name, message: `The reply fails the condition ${name} of ${task.ref}: ${expression}.${cause}` };
  }
  return undefined;
}

function ruleFor(registry: Registry, task: Contract, name: string): Rule {
  const rules = compiled.get(task) ?? new Map<string, Rule>();
  const reply = task.reply === null ? true : requireContract(registry, task.reply).schema;
  const rule = rules.get(name) ?? compileRule(task.conditions[name] ?? '', { request: task.schema, reply });
  compiled.set(task, rules.set(name, rule));
  return rule;
}

function orError<T>(step: () => T): T | RuleError {
  try {
    return step();
  } catch (error) {
    if (error instanceof RuleError) return error;
    throw error;
  }
}
