// What `spine apply` registers: each exported agent, with the contracts that it sends and reads.
import { agent } from 'shared-spine/sdk';
import { Request } from './contracts.mjs';

export { worker } from './agent.mjs';

/** Stands in for whoever will ask for the work. */
export const caller = agent('my-agent-caller', { team: 'my-team', sends: [Request] });
