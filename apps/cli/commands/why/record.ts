import type { Client, Standing, Verification } from '#sdk';
import { type Run, RUN_FIELDS, type RunMessage, type RunState, STATE_FIELDS } from '../../run-record.js';
import { type Attested, type Verdict, VERDICT_FIELDS } from '../../trust.js';

const PAGE_SIZE = 20;

const WHY = `query ($key: String!, $after: Position) {
  why(key: $key, after: $after, first: ${PAGE_SIZE}) {
    ${RUN_FIELDS} position contracts ${STATE_FIELDS}
    inputs { id position sender attestedBy contract admittedAt header body erased }
    messages {
      header body erased salt seal standing confidence verification verdicts ${VERDICT_FIELDS}
      authority { policy grants { id issuer subject actions data until revoked } }
      effects { key state agent idempotent name input receipt resolvedBy intents { agent at ended input receipt } }
    }
    signers { key { kid principal jwk status validFrom validUntil } byToken messageIds }
    attempts { messageId reader attempt position claimedAt endedAt outcome reason }
    rulings { position at messageId agent action outcome policy rules }
  }
}`;

interface Grant {
  id: string;
  issuer: string;
  subject: string | null;
  actions: string[] | null;
  data: string[] | null;
  until: string;
  revoked: boolean;
}

interface Effect {
  state: string;
  agent: string;
  name: string | null;
  input: unknown;
  receipt: unknown;
  resolvedBy: string | null;
}

export interface RunRecord extends Run, RunState {
  position: string;
  contracts: string[];
  inputs: (Attested & { id: string; position: string; contract: string; body: string | null; erased: boolean })[];
  messages: (RunMessage & {
    body: string | null;
    erased: boolean;
    standing: Standing;
    confidence: number | null;
    verification: Verification;
    verdicts: Verdict[];
    authority: { grants: Grant[] } | null;
    effects: Effect[];
  })[];
  signers: {
    key: { kid: string; principal: string; status: string; validUntil: string | null };
    byToken: boolean;
    messageIds: string[];
  }[];
  attempts: {
    messageId: string;
    reader: string;
    attempt: number;
    claimedAt: string;
    outcome: string | null;
    reason: string | null;
  }[];
  rulings: { messageId: string; agent: string; action: string; outcome: string; policy: number; rules: string[] }[];
}

export async function fetchRecords(client: Client, key: string): Promise<RunRecord[]> {
  const records: RunRecord[] = [];
  for (;;) {
    const { why } = await client.request<{ why: RunRecord[] }>(WHY, { key, after: records.at(-1)?.position });
    records.push(...why);
    if (why.length < PAGE_SIZE) return records;
  }
}
