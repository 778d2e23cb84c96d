import { z } from 'zod';
import { agent, type AgentOptions, contract, type ContractOptions } from '#sdk';
import type { Spine } from '../harness/spine.js';

const schema = z.object({ n: z.int() });
type Terms = Omit<ContractOptions<typeof schema>, 'owner' | 'schema' | 'reply'>;

export const Answer = contract('answer', 1, { owner: 'a', schema });
export const job = (name: string, terms: Terms = {}) =>
  contract(name, 1, { owner: 'a', schema, retry: { backoff: '0s' }, ...terms });
export const task = (name: string, terms: Terms = {}) =>
  contract(name, 1, { owner: 'a', schema, reply: Answer, retry: { backoff: '0s' }, ...terms });

/** An agent that prints nothing. */
export const member = (name: string, sends: AgentOptions['sends'] = [], options: Partial<AgentOptions> = {}) =>
  agent(name, { team: 'a', sends, onError: () => {}, ...options });

export function gate<T = void>() {
  let open!: (value: T) => void;
  const opened = new Promise<T>((resolve) => (open = resolve));
  return { open, opened };
}

export const failureOf = (work: Promise<unknown>): Promise<any> =>
  work.then(
    (value) => Promise.reject(new Error(`It resolved with ${JSON.stringify(value)}.`)),
    (error: unknown) => error,
  );

/** The ids of the messages of one contract, oldest first. */
export async function sent(spine: Spine, ref: string): Promise<string[]> {
  return (await spine.events('message.published')).flatMap(({ data }) => (data.contract === ref ? data.id : []));
}

export async function stateOf(spine: Spine, id: string | undefined): Promise<string | undefined> {
  return id && (await spine.admin.request<any>('query ($id: ID!) { task(id: $id) { state } }', { id })).task.state;
}
