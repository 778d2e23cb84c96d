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
  const [target, held] =
    'agent' in what
      ? [what.agent, 'The agent gets no new work, and what it sends is held']
      : [what.run, "The run's messages are held"];
  return isPaused ? (
    <Action
      label="Resume"
      look="primary"
      target={target}
      explanation="What the pause has held is delivered."
      act={(reason) => ask(RESUME, { ...what, reason }).then(() => 'Resumed.')}
    />
  ) : (
    <Action
      label="Pause"
      target={target}
      explanation={`${held}, until it is resumed. Deadlines keep running.`}
      act={(reason) => ask(PAUSE, { ...what, reason }).then(() => 'Paused.')}
    />
  );
}
