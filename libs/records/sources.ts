// What a message or a version says that it rests on. Each must be something that its author really had.
import { termsOf } from '#contracts';
import type { Need, Registry, View } from '#log';
import { type AdmitHook, type Basis, type Candidate, knownMessage, needToKnow } from '#messaging';
import {
  contractViolation,
  type Issue,
  LIMITS,
  parseSourceId,
  pointer,
  requireWithin,
  sourceIdSchema,
  SpineError,
} from '#protocol';
import { freshInputs } from './freshness.js';
import { EVER, reads } from './reads.js';
import { versions } from './records.js';

interface Author {
  registry: Registry;
  caller: { name: string };
}

export function needsOfSource(id: string, author: Author): Need[] {
  const { position } = parseSourceId(id) ?? {};
  if (position === undefined) return [needToKnow(id, author)];
  return [versions.row({ position }), reads.row({ source: position, message: EVER, reader: author.caller.name })];
}

export function requireSource(view: View, id: string, author: Author): Basis {
  const basis = findSource(view, id, author);
  if (basis) return basis;
  throw new SpineError('SOURCE_UNKNOWN', `${id} is nothing that ${author.caller.name} received, read or wrote.`, {
    source: id,
  });
}

function findSource(view: View, id: string, author: Author): Basis | undefined {
  const { kind, position } = parseSourceId(id) ?? {};
  if (position === undefined) return knownMessage(view, id, author);
  const { name: reader } = author.caller;
  const version = view.get(versions, { position });
  if ((kind === 'record') !== (version !== undefined)) return undefined;
  const isKnown = version?.writer === reader || view.get(reads, { source: position, message: EVER, reader });
  return isKnown ? (version ?? { position, marks: [] }) : undefined;
}

/** The ids at each of `paths`, where a `*` stands for every item or member. Each such place must have at least one. */
export function citationsIn(payload: unknown, paths: readonly string[]): { ids: string[]; issues: Issue[] } {
  const [ids, issues]: [string[], Issue[]] = [[], []];
  const visit = (value: unknown, [step, ...rest]: string[], at: string[]): void => {
    const members = typeof value === 'object' && value !== null ? (value as Record<string, unknown>) : {};
    if (step === '*') return Object.entries(members).forEach(([name, member]) => visit(member, rest, [...at, name]));
    if (step !== undefined) return visit(Object.hasOwn(members, step) ? members[step] : undefined, rest, [...at, step]);
    const cited = sourceIdSchema.array().min(1).safeParse([value].flat());
    if (cited.success) for (const id of cited.data) ids.push(id);
    else
      issues.push({
        path: pointer(at),
        message: 'must cite a source: the id of a message, a record version or an outside read, or a list of those',
      });
  };
  for (const path of paths) {
    const steps = path.split('/').slice(1);
    visit(
      payload,
      steps.map((step) => step.replaceAll('~1', '/').replaceAll('~0', '~')),
      [],
    );
  }
  return { ids, issues };
}

function statedBy({ header: { sources }, contract, body }: Candidate): { ids: string[]; issues: Issue[] } | undefined {
  const { citations } = termsOf(contract);
  if (!sources && !citations) return undefined;
  const { ids, issues } = citationsIn(body.payload, citations ?? []);
  return { ids: [...new Set([...(sources ?? []), ...ids])], issues };
}

const authorOf = ({ registry, sender }: Candidate): Author => ({ registry, caller: sender });

/** A message rests on what it names and cites, and on all that its handler's attempt has read or written. */
export const restOnSources: AdmitHook = {
  needs: (candidate) =>
    statedBy(candidate)
      ?.ids.slice(0, LIMITS.sources.max)
      .flatMap((id) => needsOfSource(id, authorOf(candidate))) ?? [],

  restsOn: (candidate, handled, decision) => {
    // Their marks are on the delivery already.
    const read = freshInputs(decision, handled).map((position) => ({ position, marks: [] }));
    const stated = statedBy(candidate);
    if (!stated) return read;
    if (stated.issues.length > 0) throw contractViolation(candidate.contract.ref, stated.issues);
    requireWithin('sources', stated.ids.length);
    return [...read, ...stated.ids.map((id) => requireSource(decision.view, id, authorOf(candidate)))];
  },

  admit: (_candidate, { sources, earlierOutputs }) => {
    requireWithin('sourcesPerAck', sources.length * (earlierOutputs + 1));
  },
};
