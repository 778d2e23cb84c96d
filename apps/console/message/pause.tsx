import type { ReactNode } from 'react';
import { graphql } from '../api/graphql.js';
import { ask } from '../api/request.js';
import { Action } from '../ui/action.js';

const PAUSE = graphql(`
  mutation Pause($agent: String, $run: ID, $reason: String!) {
    pause(agent: $agent, run: $run, reason: $reason)
  }
`);
const RESUME = graphql(`
  mutation Resume($agent: String, $run: ID, $reason: String!) {
    resume(agent: $agent, run: $run, reason: $reason)
  }
`);

export function PauseOrResume({
  what,
  isPaused,
}: {
  what: { agent: string } | { run: string };
  isPaused: boolean;
}): ReactNode {
  const whose = 'agent' in what ? `to ${what.agent}` : 'in this run';
  return isPaused ? (
    <Action
      label="Resume"
      look="primary"
      explanation={`Delivery ${whose} goes on.`}
      act={(reason) => ask(RESUME, { ...what, reason }).then(() => 'Resumed.')}
    />
  ) : (
    <Action
      label="Pause"
      explanation={`Nothing more is delivered ${whose} until it is resumed. No message is lost.`}
      act={(reason) => ask(PAUSE, { ...what, reason }).then(() => 'Paused.')}
    />
  );
}
