// Payloads as the parts of A2A messages, and back.
import { isDeepStrictEqual } from 'node:util';
import { Message, Part, Role, type Task } from '@a2a-js/sdk';
import { describeIssues, payloadInText, quote, SpineError } from '#protocol';
import type { Version } from './versions.js';

/** The objective, where there is one, comes first. */
export function partsOf(payload: unknown, objective: string | undefined, takesJson: boolean): Part[] {
  const words = objective === undefined ? [] : [objective];
  // A data part cannot hold null.
  if (takesJson && payload !== null) {
    return [...words.map(textPart), Part.fromJSON({ data: payload, mediaType: 'application/json' })];
  }
  return [textPart([...words, typeof payload === 'string' ? payload : JSON.stringify(payload)].join('\n\n'))];
}

export function userMessage(messageId: string, parts: Part[], task?: Task): Message {
  return {
    ...Message.fromJSON({ messageId, taskId: task?.id, contextId: task?.contextId }),
    role: Role.ROLE_USER,
    parts,
  };
}

export function textPart(text: string): Part {
  return Part.fromJSON({ text, mediaType: 'text/plain' });
}

/** A note or a question, for a requester that takes only text. */
export function wordsOf(parts: readonly Part[]): string {
  return parts
    .flatMap(({ content }) => {
      if (content?.$case === 'data') return JSON.stringify(content.value);
      return content?.$case === 'text' || content?.$case === 'url' ? content.value : [];
    })
    .join('\n');
}

/**
 * The one value in a result that satisfies the reply's contract. Each of `outputs` is the parts of an artifact or a
 * message. Throws CONTRACT_VIOLATION.
 */
export function replyIn(outputs: readonly (readonly Part[])[], reply: Version): unknown {
  const data = outputs.flat().flatMap(({ content }) => (content?.$case === 'data' ? [content.value as unknown] : []));
  const texts = outputs.map(textOf).filter((text) => text !== '');
  // Words beside data are about it, and are not the reply.
  const values =
    data.length > 0
      ? data
      : texts.map((text) => payloadInText(text, reply.schema)).filter((value) => value !== undefined);

  const [first, ...others] = values.filter((value) => reply.validate(value).length === 0);
  if (first !== undefined) {
    if (others.every((other) => isDeepStrictEqual(other, first))) return first;
    throw violation(`holds ${others.length + 1} values that satisfy ${reply.ref}, and a reply is one`);
  }
  if (values.length > 0)
    throw violation(`does not satisfy ${reply.ref}: ${describeIssues(reply.validate(values.at(-1)))}`);
  if (texts[0] !== undefined) throw violation(`is text, and ${reply.ref} takes JSON: ${quote(texts[0])}`);
  throw violation('holds neither data nor text');
}

function violation(fault: string): SpineError {
  return new SpineError('CONTRACT_VIOLATION', `The A2A agent's result ${fault}.`);
}

/** An agent that streams sends one text as many parts. */
function textOf(parts: readonly Part[]): string {
  return parts.map(({ content }) => (content?.$case === 'text' ? content.value : '')).join('');
}
