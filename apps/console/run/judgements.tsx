// How the policy, and then evaluators, judged a message.
import type { ReactNode } from 'react';
import { graphql, type ResultOf } from '../api/graphql.js';
import { Section } from '../ui/screen.js';
import { AgentLink, Badge, Several, State, Time, toneOf, Words } from '../ui/values.js';
import type { History } from './history.js';

export const JUDGEMENTS = graphql(`
  fragment Judgements on Message {
    authority {
      grants {
        id
        issuer
        subject
        actions
        until
        revoked
      }
      approvals {
        id
        state
        requirements {
          rule
        }
        answers {
          by
          approved
          at
          reason
        }
      }
    }
    verification
    verdicts {
      evaluator
      at
      outcome
      process
      safety
      reason
    }
  }
`);

type Judged = ResultOf<typeof JUDGEMENTS>;
type Ruling = NonNullable<History['asOf']['run']>['rulings'][number];

const OUTCOMES: Partial<Record<string, string>> = { allow: 'allowed', approve: 'held for approval', deny: 'denied' };

/** `children` say why there are no rulings yet. */
export function PolicyDecisions({
  of: { authority },
  rulings,
  children,
}: {
  of: Judged;
  rulings: readonly Ruling[];
  children: ReactNode;
}): ReactNode {
  return (
    <Section title="Policy">
      {children}
      <ul className="entries" aria-label="Policy">
        {rulings.map(({ action, outcome, policy, rules }, place) => (
          <li key={place}>
            <span>
              {action === 'SEND' ? 'Sending it' : 'An effect'} was{' '}
              <Badge tone={toneOf(outcome)}>{OUTCOMES[outcome] ?? outcome}</Badge>
            </span>
            <span className="quiet">
              By version {policy} of the policy{rules.length > 0 && `: ${rules.join(', ')}`}
            </span>
          </li>
        ))}
        {authority?.approvals.map(({ id, state, requirements, answers }) => (
          <li key={id}>
            <span>
              Approval under {requirements.map(({ rule }) => rule).join(', ')} <State of={state} />
            </span>
            {answers.map(({ by, approved, at, reason }) => (
              <span key={by}>
                <span className="quiet">
                  {by} said {approved ? 'yes' : 'no'} at <Time at={at} />
                </span>{' '}
                {reason && <Words>{reason}</Words>}
              </span>
            ))}
          </li>
        ))}
        {authority?.grants.map(({ id, issuer, subject, actions, until, revoked }) => (
          <li key={id}>
            <span>
              Grant from <AgentLink name={issuer} />
              {subject && (
                <>
                  {' '}
                  for <Words>{subject}</Words>
                </>
              )}{' '}
              {revoked && <State of="REVOKED" />}
            </span>
            <span className="quiet">
              {actions && (
                <>
                  <Words>{actions.join(', ')}</Words>,{' '}
                </>
              )}
              until <Time at={until} />
            </span>
          </li>
        ))}
      </ul>
    </Section>
  );
}

export function Verdicts({ of: { verification, verdicts } }: { of: Judged }): ReactNode {
  return (
    <Section title="Verdicts" actions={<State of={verification} />}>
      <ul className="entries" aria-label="Verdicts">
        {verdicts.map(({ evaluator, at, reason, ...findings }) => (
          <li key={evaluator}>
            <Several>
              {evaluator}
              {Object.entries(findings).map(
                ([aspect, finding]) =>
                  finding && (
                    <Badge key={aspect} tone={toneOf(finding)}>
                      {aspect}: {finding.toLowerCase()}
                    </Badge>
                  ),
              )}
            </Several>
            <span className="quiet">
              <Time at={at} />
            </span>
            {reason && <Words>{reason}</Words>}
          </li>
        ))}
      </ul>
    </Section>
  );
}
