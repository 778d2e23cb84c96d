import type { Agent } from '#identity';
import { type Model, type Recorder, Registry, Rehearsal } from '#log';
import type { Backlog, Queue } from '#messaging';
import { failedTests, ruleDoubts, ruleFaults } from '#policy';
import {
  type Break,
  type Change,
  DEFAULT_NAMESPACE,
  type Issue,
  manifestInvalid,
  parseManifest,
  type Plan,
} from '#protocol';
import { closingQueues, findBreaks, type QueueLength, type Transition } from './breaks.js';
import { inconsistencies } from './consistency.js';
import { doubts, keyDoubts } from './doubts.js';
import { entriesOf, type Entry } from './entries.js';
import { matchReaders } from './matching.js';
import { judgeRestrictions } from './restrictions.js';

/** All that can be known of a manifest from the registry alone. `apply`, `check` and a check with no hub share it. */
export interface Proposed {
  after: Registry;
  /** The entries that change something. */
  changed: Entry[];
  changes: Change[];
  warnings: string[];
  keyWarnings: string[];
  closingQueues: Queue[];
  breaksGiven(lengthOf: QueueLength): Break[];
  perform(recorder: Recorder): void;
}

/** With `partner`, the manifest's agents join as partners. */
export function propose(
  model: Model,
  before: Registry,
  input: unknown,
  nowMs: number,
  partner?: Agent['partner'],
): Proposed {
  const manifest = parseManifest(input);
  const entries = entriesOf(manifest, before, partner);
  const rehearsal = new Rehearsal(model, before);
  // Every entry is registered before any is refused, so that one refusal lists all the faults.
  const { changed, issues } = registerAll(entries, rehearsal);
  const declared = rehearsal.registry();
  issues.push(...inconsistencies(manifest, before, declared), ...ruleFaults(manifest, before, declared));
  if (issues.length > 0) throw manifestInvalid(issues);

  const routes = matchReaders(rehearsal, { manifest, before, after: declared, nowMs });
  const transition: Transition = { manifest, before, after: rehearsal.registry(), nowMs };
  const failed = failedTests(transition.after, manifest.policyTests);
  if (failed.length > 0) throw manifestInvalid(failed);

  const restrictions = judgeRestrictions(transition);
  if (restrictions.issues.length > 0) throw manifestInvalid(restrictions.issues);
  const actionOf = ({ retired, isNew }: Entry): Change['action'] =>
    retired ? 'retired' : isNew ? 'created' : 'updated';
  return {
    after: transition.after,
    changed,
    changes: [...changed.map((entry) => ({ kind: entry.kind, name: entry.name, action: actionOf(entry) })), ...routes],
    warnings: [
      ...new Set([
        ...entries.flatMap((entry) => entry.warnings),
        ...doubts(transition),
        ...restrictions.warnings,
        ...ruleDoubts(before, transition.after),
      ]),
    ],
    keyWarnings: keyDoubts(manifest, transition.after),
    closingQueues: closingQueues(transition),
    breaksGiven: findBreaks(transition, restrictions.breaks),
    perform: (recorder) => rehearsal.perform(recorder),
  };
}

function registerAll(entries: readonly Entry[], recorder: Recorder): { changed: Entry[]; issues: Issue[] } {
  const issues: Issue[] = [];
  const seen = new Set<string>();
  const changed = entries.filter((entry) => {
    const { kind, name, path, mayRepeat } = entry;
    const { position } = recorder;
    const repeated = seen.has(`${kind} ${name}`) && !mayRepeat;
    seen.add(`${kind} ${name}`);
    const faults = repeated
      ? [{ path: '/name', message: `${name} is in this manifest twice` }]
      : entry.register(recorder);
    issues.push(...faults.map((fault) => ({ ...fault, path: path + fault.path })));
    return recorder.position > position;
  });
  return { changed, issues };
}

export function lengthsIn(backlog: readonly Backlog[]): QueueLength {
  return ({ reader, contract }) =>
    backlog.reduce(
      (sum, seam) => sum + (seam.reader === reader && seam.contract === contract ? seam.deliveries : 0),
      0,
    );
}

/** Checks a manifest with no hub: against `base`, taken as all that is registered, or else against itself alone. */
export function planOffline(model: Model, input: unknown, base: unknown = {}): Plan {
  const nowMs = Date.now();
  const before = propose(model, new Registry(DEFAULT_NAMESPACE, 0), base, nowMs).after;
  const proposed = propose(model, before, input, nowMs);
  return { changes: proposed.changes, warnings: proposed.warnings, breaks: proposed.breaksGiven(() => 0) };
}
