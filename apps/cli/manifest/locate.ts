import type { Issue } from '#protocol';
import { isMapping, type Place } from '../documents/index.js';
import type { Entry } from './entries.js';
import { nearestMember } from './members.js';
import type { Fault } from './refusal.js';

/** Turns a pointer into the merged manifest into a place in a file, and words the issue for whoever wrote it. */
export function locate(issue: Issue, entries: readonly Entry[], fallback: Place): Fault & Issue {
  const path = stepsOf(issue.path);
  const [section = '', index, ...within] = path;
  const ofSection = entries.filter((entry) => entry.section === section);
  const entry = ofSection[Number(index)];
  if (!entry) {
    const place = ofSection[0]?.placeOf([]) ?? fallback;
    return { ...place, path: issue.path, message: `${section || 'the manifest'}: ${issue.message}` };
  }
  const subject = [titleOf(entry), within.join('/')].filter(Boolean).join(', ');
  const message = [`${subject}: ${issue.message}`, adviceOn(issue, path)].filter(Boolean).join('. ');
  return { ...entry.placeOf(within), path: issue.path, message };
}

function stepsOf(pointer: string): string[] {
  const [, ...steps] = pointer.split('/');
  return steps.map((step) => step.replaceAll('~1', '/').replaceAll('~0', '~'));
}

function titleOf({ section, value }: Entry): string {
  const kind = section.replace(/s$/, '');
  if (!isMapping(value)) return kind;
  if (typeof value.name === 'string') return `${kind} ${value.name}`;
  return typeof value.reader === 'string' ? `${kind} for ${value.reader}` : kind;
}

function adviceOn({ message }: Issue, path: readonly string[]): string | undefined {
  if (message === 'is not a known member') {
    const nearest = nearestMember(path);
    return nearest && `It may be a misspelling of ${nearest}`;
  }
  if (/^expected string, received (number|boolean)/.test(message)) return 'Put it in quotes';
  if (message.startsWith('expected boolean')) return 'Write true or false, with no quotes';
  if (message.startsWith('expected array')) return 'Write a list, as in [a, b]';
  return undefined;
}
