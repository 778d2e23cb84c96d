// Actions that nobody takes: a dry run against the hub, and the tests in a manifest.
import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { contracts, readersOf, requireValidPayload, sentBy, tasksAnsweredBy } from '#contracts';
import { Access, agents, type Caller } from '#identity';
import { EventLog, type Registry } from '#log';
import {
  type Issue,
  issuesOf,
  outcomeOf,
  type PolicyTest,
  refusalWithIssues,
  SpineError,
  type Trial,
  trialSchema,
} from '#protocol';
import { rulesFor } from './rules.js';
import { classOf, judge, marksOf, type Ruling } from './ruling.js';

export interface Explanation extends Ruling {
  /** The rules that were evaluated, and did not hold. */
  passed: string[];
}

/** Throws what the hub would refuse before it came to the policy. */
function explain(registry: Registry, trial: Trial): Explanation {
  const sender = registry.get(agents, { name: trial.sender });
  const contract = registry.get(contracts, { ref: trial.contract });
  if (!sender || !contract)
    throw new SpineError('NOT_FOUND', `${sender ? trial.contract : trial.sender} is not registered.`);
  const { effect = null, payload = null, key, to, applies } = trial;
  const isDeclared = sentBy(registry, sender).includes(contract.ref);
  const isReply =
    effect === null &&
    !isDeclared &&
    tasksAnsweredBy(registry, contract.ref).some((task) => readersOf(registry, task).has(sender.name));
  if (effect === null) {
    if (!isDeclared && !isReply)
      throw new SpineError('FORBIDDEN', `${sender.name} does not declare that it sends ${contract.ref}.`);
    if (trial.class) throw new SpineError('BAD_REQUEST', "`class` is for an effect. A message has its contract's.");
    requireValidPayload(contract, payload);
  }

  const ruling = judge(registry, {
    sender,
    contract,
    effect,
    payload,
    key,
    to,
    applies,
    isReply,
    class: effect === null ? classOf(contract) : (trial.class ?? 'read'),
    marks: marksOf(sender, effect === null ? contract : null, trial.marks),
    // Its time is not judged, so that a test cannot go stale.
    grant: trial.grant && {
      ...trial.grant,
      data: trial.grant.data ?? null,
      untilMs: Date.parse(trial.grant.until ?? '9999-01-01'),
    },
  });
  const evaluated = rulesFor(registry, contract, effect).map(({ name }) => name);
  return { ...ruling, passed: evaluated.filter((name) => !ruling.grounds.some(({ rule }) => rule === name)) };
}

/** By pointers into the manifest. */
export function failedTests(registry: Registry, tests: readonly PolicyTest[]): Issue[] {
  return tests.flatMap((test, index) => {
    const fail = (why: string): Issue => ({
      path: `/policyTests/${index}`,
      message: `${JSON.stringify(test.name)} ${why.replace(/\.$/, '')}`,
    });
    const ruling = outcomeOf(() => explain(registry, test));
    if (ruling instanceof SpineError) return fail(`cannot be tried. ${ruling.message}`);
    const deciding = ruling.grounds.filter(({ outcome }) => outcome === ruling.outcome);
    if (ruling.outcome === test.expect && (!test.rule || deciding.some(({ rule }) => rule === test.rule))) return [];
    const expected = test.rule ? `${test.expect} by ${test.rule}` : test.expect;
    return fail(
      [`expects ${expected}, and gets ${ruling.outcome}.`, ...deciding.map(({ message }) => message)].join(' '),
    );
  });
}

export class Explain extends Query<Explanation> {
  constructor(
    readonly caller: Caller,
    readonly action: unknown,
  ) {
    super();
  }
}

@QueryHandler(Explain)
export class ExplainHandler implements IQueryHandler<Explain> {
  constructor(private readonly log: EventLog) {}

  async execute({ caller, action }: Explain): Promise<Explanation> {
    const registry = await this.log.registry(caller.namespace);
    // Not for agents, which could otherwise feel for the edge of a rule and leave no record.
    Access.of(caller, registry).require('observe');
    const trial = trialSchema.safeParse(action);
    if (!trial.success) throw refusalWithIssues('BAD_REQUEST', 'The action is wrong', issuesOf(trial.error));
    return explain(registry, trial.data);
  }
}
