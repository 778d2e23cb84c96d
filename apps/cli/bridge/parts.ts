// Payloads as the parts of A2A messages, and back.
import { isDeepStrictEqual } from 'node:util';
import { Message, Part, Role, type Task } from '@a2a-js/sdk';
import { describeIssues, outcomeOf, parseStrictJson, quote, SpineError } from '#protocol';
import type { Version } from './versions.js';

const FENCED = /^```(?:json)?[ \t]*\r?\n([^]*)\n```$/i;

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
 * message. Data goes before JSON in text, and that before plain text. Throws CONTRACT_VIOLATION.
 */
export function replyIn(outputs: readonly (readonly Part[])[], reply: Version): unknown {
  const data = outputs.flat().flatMap(({ content }) => (content?.$case === 'data' ? [content.value as unknown] : []));
  const texts = outputs.map(textOf).filter((text) => text !== '');
  const json = isText(reply.schema) ? [] : texts.flatMap(jsonIn);
  // Words beside data are about it, and JSON that misses the contract is a fault. Neither is the reply as text.
  const isPlain = data.length === 0 && !json.some((value) => typeof value === 'object');
  const kinds = [data, json, isPlain ? texts.flatMap((text) => asPayload(text, reply.schema)) : []];

  for (const values of kinds) {
    const [first, ...others] = values.filter((value) => reply.validate(value).length === 0);
    if (first === undefined) continue;
    if (others.every((other) => isDeepStrictEqual(other, first))) return first;
    throw violation(`holds ${others.length + 1} values that satisfy ${reply.ref}, and a reply is one`);
  }
  const [nearest] = kinds.flat();
  if (nearest !== undefined)
    throw violation(`does not satisfy ${reply.ref}: ${describeIssues(reply.validate(nearest))}`);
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

function jsonIn(text: string): unknown[] {
  const value = outcomeOf(() => parseStrictJson(FENCED.exec(text.trim())?.[1] ?? text, 'result', 'BAD_REQUEST'));
  return value instanceof SpineError ? [] : [value];
}

function isText(schema: unknown): boolean {
  return (schema as { type?: unknown } | undefined)?.type === 'string';
}

/** Text is the reply where that is a string, or an object whose only field is one. */
function asPayload(text: string, schema: { type?: unknown; properties?: object }): unknown[] {
  if (schema.type !== 'object') return [text];
  const [field, ...others] = Object.entries(schema.properties ?? {});
  return field && others.length === 0 && isText(field[1]) ? [{ [field[0]]: text }] : [];
}
