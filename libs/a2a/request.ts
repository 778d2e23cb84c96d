// An A2A message as what the hub takes: a task's request, or the answer to its question.
import type { Message, Part } from '@a2a-js/sdk';
import { ContentTypeNotSupportedError } from '@a2a-js/sdk/errors';
import { z } from 'zod';
import type { Contract } from '#contracts';
import type { Draft } from '#gateway';
import {
  issuesOf,
  MAX_PRIORITY,
  parseDuration,
  payloadInText,
  quote,
  refusalWithIssues,
  selects,
  SpineError,
} from '#protocol';
import type { Offer } from './offer.js';

const metadataSchema = z.object({
  skill: z.string().optional(),
  deadline: z
    .string()
    .transform((text) => parseDuration(text))
    .pipe(z.number('must be a duration such as 5m'))
    .optional(),
  priority: z.int().min(0).max(MAX_PRIORITY).optional(),
});

/** `sendable` are the tasks of the offer that the caller may send. */
export function draftOf(message: Message, offer: Offer, sendable: Contract[]): Draft {
  const metadata = metadataSchema.safeParse(message.metadata ?? {});
  if (!metadata.success) {
    throw refusalWithIssues('BAD_REQUEST', 'The message is wrong', issuesOf(metadata.error, ['metadata']));
  }
  const { skill, deadline, priority } = metadata.data;
  const contract = chosenTask(offer, sendable, skill);
  return {
    contract: contract.ref,
    to: offer.agent,
    deadlineMs: deadline,
    priority,
    key: message.contextId || undefined,
    ...contentOf(message.parts, contract),
  };
}

/** Data is answered as its JSON. */
export function answerOf({ parts }: Message): string {
  const { data, texts } = sorted(parts);
  return [...texts, ...data.map((value) => JSON.stringify(value))].join('\n');
}

function chosenTask({ id, tasks }: Offer, sendable: Contract[], skill: string | undefined): Contract {
  const isMeant = ({ ref }: Contract): boolean => skill === undefined || selects(skill, ref);
  const refs = (versions: Contract[]): string => versions.map(({ ref }) => ref).join(', ');
  const [chosen, ...others] = sendable.filter(isMeant);
  if (chosen && others.length === 0) return chosen;
  if (chosen) throw new SpineError('BAD_REQUEST', `Set \`metadata.skill\` to one of ${refs([chosen, ...others])}.`);

  const meant = tasks.filter(isMeant);
  if (meant.length > 0) {
    throw new SpineError(
      'FORBIDDEN',
      `Sending ${refs(meant)} takes an agent that lists it under \`sends\`, and a token whose scope covers it.`,
    );
  }
  const asked = skill === undefined ? '' : ` ${quote(skill)}`;
  throw new SpineError('BAD_REQUEST', `${id} has no skill${asked}. It serves ${refs(tasks) || 'no task'}.`);
}

function contentOf(parts: Part[], { ref, schema }: Contract): Pick<Draft, 'payload' | 'objective'> {
  const { data, texts } = sorted(parts);
  const words = texts.join('\n');
  if (data.length > 1) throw new SpineError('BAD_REQUEST', `A payload is one data part, and this has ${data.length}.`);
  if (data.length === 1) return { payload: data[0], objective: words || undefined };
  const payload = payloadInText(words, schema);
  if (payload !== undefined) return { payload };
  throw new ContentTypeNotSupportedError(`${ref} takes JSON. Send it as a data part, or as the whole text.`);
}

function sorted(parts: Part[]): { data: unknown[]; texts: string[] } {
  if (parts.length === 0) throw new SpineError('BAD_REQUEST', 'The message has no parts.');
  const found: ReturnType<typeof sorted> = { data: [], texts: [] };
  for (const [index, { content }] of parts.entries()) {
    if (content?.$case === 'data') found.data.push(content.value);
    else if (content?.$case === 'text') found.texts.push(content.value);
    else throw new ContentTypeNotSupportedError(`Part ${index + 1} is a file, and only text and data are taken.`);
  }
  return found;
}
