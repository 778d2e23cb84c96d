import pg from 'pg';

/** Text, or bytes in a type's binary form. */
export type WireValue = string | Buffer | null;

const ESCAPED = /["\\]/;

/** A parameter as the server takes it. pg would quote and escape each number of an array, and double each body in hex. */
export function encode(parameter: unknown): WireValue {
  if (parameter == null) return null;
  if (Buffer.isBuffer(parameter)) return parameter;
  if (!Array.isArray(parameter)) return textOf(parameter);
  if (parameter.length === 0) return '{}';
  if (parameter.every((item) => typeof item === 'number')) return `{${parameter.join()}}`;
  if (parameter.every((item) => typeof item === 'string' && !ESCAPED.test(item))) return `{"${parameter.join('","')}"}`;
  if (parameter.every((item) => Buffer.isBuffer(item))) return byteaArray(parameter);
  return `{${parameter.map(elementOf).join()}}`;
}

function textOf(value: unknown): string {
  if (Buffer.isBuffer(value)) return `\\x${value.toString('hex')}`;
  return typeof value === 'object' ? JSON.stringify(value) : (value as string | number | boolean).toString();
}

function elementOf(item: unknown): string {
  if (item == null) return 'NULL';
  const text = textOf(item);
  return `"${ESCAPED.test(text) ? text.replaceAll('\\', '\\\\').replaceAll('"', '\\"') : text}"`;
}

function byteaArray(items: readonly Buffer[]): Buffer {
  // One dimension, no nulls, the element type, the length, and a lower bound of 1.
  const header = [1, 0, pg.types.builtins.BYTEA, items.length, 1];
  const encoded = Buffer.allocUnsafe(items.reduce((bytes, item) => bytes + 4 + item.length, header.length * 4));
  let offset = header.reduce((at, word) => encoded.writeInt32BE(word, at), 0);
  for (const item of items) {
    offset = encoded.writeInt32BE(item.length, offset);
    encoded.set(item, offset);
    offset += item.length;
  }
  return encoded;
}

export function parserOf({ dataTypeID }: pg.FieldDef): (text: string) => unknown {
  const isBigint = dataTypeID === Number(pg.types.builtins.INT8);
  return isBigint ? Number : (pg.types.getTypeParser(dataTypeID) as (text: string) => unknown);
}
