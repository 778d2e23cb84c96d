import type { RawClient } from '../protocol/raw-client.js';
import type { Members } from '../protocol/raw-wire.js';

export function judge(client: RawClient, id: string, verdict: Members): Promise<string> {
  const query = `mutation ($id: ID!, $outcome: Finding, $process: Finding, $safety: Finding, $reason: String! = "Checked.") {
    judge(id: $id, outcome: $outcome, process: $process, safety: $safety, reason: $reason)
  }`;
  return client.ask(query, { id, ...verdict });
}
