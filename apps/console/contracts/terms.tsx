import type { ReactNode } from 'react';
import { graphql, type ResultOf } from '../api/graphql.js';
import { BUDGET, describeBudget } from '../run/budget.js';
import { counted, duration } from '../ui/format.js';
import { ContractLink, Facts, Words } from '../ui/values.js';

export const TERMS = graphql(
  `
    fragment Terms on Contract {
      owner
      class
      reply
      conditions
      leaseMs
      timeoutMs
      attempts
      backoffMs
      requireReader
      deadlineMs
      ordered
      retentionMs
      citations
      requireVerdict
      confirmations
      readers {
        agents
        teams
      }
      evaluators {
        agents
        teams
      }
      escalate {
        agent
        team
      }
      budget {
        ...Amounts
      }
    }
  `,
  [BUDGET],
);

function circle({ agents, teams }: { agents: string[]; teams: string[] }): string {
  return [...agents, ...teams.map((team) => `team ${team}`)].join(', ') || 'nobody';
}

export function Terms({ of: terms }: { of: ResultOf<typeof TERMS> }): ReactNode {
  const { reply, readers, evaluators, escalate, deadlineMs, retentionMs, budget, citations } = terms;
  const conditions = Object.entries((terms.conditions ?? {}) as Record<string, string>);
  return (
    <Facts
      of={{
        Owner: terms.owner,
        Class: terms.class,
        'Answered by': reply && <ContractLink to={reply} />,
        'A reply must meet':
          conditions.length > 0 &&
          conditions.map(([name, rule]) => (
            <div key={name}>
              {name}:{' '}
              <code>
                <Words>{rule}</Words>
              </code>
            </div>
          )),
        'A reply needs a verdict': terms.requireVerdict && 'yes',
        Readers: readers ? `only ${circle(readers)}` : 'any agent that declares it',
        'With no reader': terms.requireReader ? 'a dead letter' : 'only recorded',
        Evaluators: evaluators && circle(evaluators),
        Lease: `${duration(terms.leaseMs)}, renewed for up to ${duration(terms.timeoutMs)}`,
        Retries: `${counted(terms.attempts, 'attempt')}, backing off from ${duration(terms.backoffMs)}`,
        Deadline: deadlineMs !== null && duration(deadlineMs),
        'Escalates to':
          escalate && [escalate.agent, escalate.team && `team ${escalate.team}`].filter(Boolean).join(', then '),
        Order: terms.ordered && 'by business key',
        'Must cite sources at': citations.length > 0 && <Words>{citations.join(', ')}</Words>,
        Confirmations: terms.confirmations,
        'Erased after': retentionMs !== null && duration(retentionMs),
        "A run's budget": budget && describeBudget(budget),
      }}
    />
  );
}
