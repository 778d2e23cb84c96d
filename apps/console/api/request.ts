import type { TadaDocumentNode } from 'gql.tada';
import { print } from 'graphql';
import { call, errorOf, type Refusal } from './http.js';
import { bearer, forgetToken } from './session.js';

export interface Operation {
  query: string;
  variables?: Record<string, unknown> | undefined;
}

/** It may have both: a mutation of many things can do some and refuse others. */
export interface Result<Data> {
  data?: Data | null;
  errors?: Refusal[];
}

export async function send<Data>(operation: Operation, signal?: AbortSignal): Promise<Result<Data>> {
  const post = async (): Promise<Result<Data>> =>
    call<Result<Data>>('graphql', {
      method: 'POST',
      headers: { authorization: await bearer(), 'content-type': 'application/json' },
      body: JSON.stringify(operation),
      signal,
    });
  const result = await post();
  if (result.data || result.errors?.[0]?.extensions?.code !== 'UNAUTHENTICATED') return result;
  // Nothing was done under a token that was refused, so even a mutation can be sent again.
  forgetToken();
  return post();
}

const texts = new WeakMap<object, string>();

export function textOf<Data, Variables>(document: TadaDocumentNode<Data, Variables>): string {
  const text = texts.get(document) ?? print(document);
  texts.set(document, text);
  return text;
}

/** Rejects with the first refusal. */
export async function ask<Data, Variables>(
  document: TadaDocumentNode<Data, Variables>,
  variables: NoInfer<Variables>,
  signal?: AbortSignal,
): Promise<Data> {
  const { data, errors: [refusal] = [] } = await send<Data>(
    { query: textOf(document), variables: variables as Operation['variables'] },
    signal,
  );
  if (refusal || !data) throw errorOf(refusal ?? { message: 'The hub gave an empty answer.' });
  return data;
}
