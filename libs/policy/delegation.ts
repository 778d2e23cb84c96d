// How authority is handed on. Every result is within both what the sender was given and what it may delegate.
import { type GrantInput, quote } from '#protocol';
import { intersect, isWithin, matches } from './patterns.js';

export interface Authority {
  /** On whose behalf. */
  subject: string;
  actions: string[];
  /** Patterns of business keys. Null is all. */
  data: string[] | null;
  untilMs: number;
}

/** Why something may not be done, as a sentence. */
export interface Fault {
  fault: string;
}

/** What goes on with a message. `given` is the authority that its sender acts under, if any. */
export function handOn(
  given: Authority | undefined,
  { name, delegates }: { name: string; delegates: readonly string[] },
  asked: GrantInput,
): Authority | Fault {
  const subject = asked.subject ?? given?.subject;
  const untilMs = asked.until === undefined ? given?.untilMs : Date.parse(asked.until);
  const actions = asked.actions ?? (given && intersect(given.actions, delegates));
  if (subject === undefined || untilMs === undefined || actions === undefined) {
    return { fault: 'A first grant must have a `subject`, `actions` and `until`.' };
  }
  if (!given && delegates.length === 0)
    return { fault: `${name} may not delegate. It lists nothing under \`delegates\`.` };
  const beyondRight = actions.find((action) => !isWithin(action, delegates));
  if (beyondRight !== undefined)
    return { fault: `${name} may not delegate ${quote(beyondRight)}. It is not under \`delegates\`.` };

  const handed = { subject, actions, data: asked.data ?? given?.data ?? null, untilMs };
  const widened = given && widening(given, handed);
  return widened ? { fault: `A grant can only be narrowed, and this one ${widened}.` } : handed;
}

function widening(given: Authority, { subject, actions, data, untilMs }: Authority): string | undefined {
  if (subject !== given.subject) return 'is for another subject';
  if (untilMs > given.untilMs) return 'lasts longer';
  const action = actions.find((pattern) => !isWithin(pattern, given.actions));
  if (action !== undefined) return `adds the action ${quote(action)}`;
  const pattern = data?.find((one) => !isWithin(one, given.data ?? ['*']));
  return pattern === undefined ? undefined : `adds the data ${quote(pattern)}`;
}

export function coversKey({ data }: Authority, key: string | undefined): boolean {
  return data === null || (key !== undefined && data.some((pattern) => matches(pattern, key)));
}

export function coversAction({ actions }: Authority, action: string): boolean {
  return actions.some((pattern) => matches(pattern, action));
}
