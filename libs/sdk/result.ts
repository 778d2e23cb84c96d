import { type ErrorCode, type ErrorDetails, type Outcome, SpineError } from '#protocol';

export interface ResultError {
  message: string;
  path?: readonly (string | number)[];
  extensions?: { code?: ErrorCode; retryable?: boolean; details?: ErrorDetails };
}

/** A GraphQL response. */
export interface Result<Data> {
  data?: Data | null;
  errors?: readonly ResultError[];
}

export function refusalOf({ message, extensions = {} }: ResultError): SpineError {
  return new SpineError(extensions.code ?? 'INTERNAL', message, extensions.details, {
    retryable: extensions.retryable,
  });
}

/** The data of a result that has no error at all. */
export function dataOf<Data>({ data, errors }: Result<Data>): Data {
  if (errors?.[0]) throw refusalOf(errors[0]);
  if (data == null) throw new SpineError('INTERNAL', 'The hub answered with neither data nor an error.');
  return data;
}

/** The items of a list, each either a value or its own refusal. An error for the whole call is thrown. */
export function itemsOf<Item>(result: Result<Record<string, (Item | null)[]>>, field: string): Outcome<Item>[] {
  const items = result.data?.[field] ?? dataOf(result)[field] ?? [];
  const errors = new Map(result.errors?.map((error) => [error.path?.[1], error]));
  return items.map((item, index) => item ?? refusalOf(errors.get(index) ?? { message: 'The hub gave no reason.' }));
}
