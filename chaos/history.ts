// What each client did and saw, in its own words.
import { appendFileSync, openSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/**
 * Every payload has a label. Its name says which message it is, as in `17/parcel`, and is the same in every attempt.
 * A handler adds `#` and a word for that one execution, so the log shows whose output it kept.
 */
export function nameIn(label: string): string {
  return label.split('#', 1)[0] ?? label;
}

interface Execution {
  id: string;
  reader: string;
  attempt: number;
}

/** An intent is written before its call, and a result after it. So a crash can hide a result, and never an intent. */
export type Fact =
  | { type: 'sending'; label: string }
  | { type: 'receipt'; name: string; id: string; position: number }
  | ({ type: 'started'; label: string } & Execution)
  | ({ type: 'returning'; outputs: string[] } & Execution)
  | { type: 'task-ended'; name: string; state: string; reply?: string }
  | { type: 'cancelling'; id: string }
  | { type: 'cancelled'; id: string }
  | { type: 'answering'; id: string; approved: boolean }
  | { type: 'approval-ended'; id: string; state: string };

export type Recorder = (fact: Fact) => void;

/** Each fact is with the kernel before the client goes on, which is what outlasts a kill -9. */
export function recordTo(path: string): Recorder {
  const file = openSync(path, 'ax');
  return (fact) => appendFileSync(file, `${JSON.stringify(fact)}\n`);
}

export function* readHistories(folder: string): Generator<Fact> {
  for (const file of readdirSync(folder)) {
    // What follows the last newline was cut short by a kill, so its client never acted on it.
    const lines = readFileSync(join(folder, file), 'utf8').split('\n').slice(0, -1);
    for (const line of lines) yield JSON.parse(line) as Fact;
  }
}
