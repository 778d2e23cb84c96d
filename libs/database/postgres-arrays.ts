import pg from 'pg';

/** Writes the arrays that pg writes slowly: it would quote and escape each number, and double each body in hex. */
export function encode(parameter: unknown): unknown {
  if (!Array.isArray(parameter) || parameter.length === 0) return parameter;
  if (parameter.every((item) => typeof item === 'number')) return `{${parameter.join()}}`;
  if (!parameter.every((item) => Buffer.isBuffer(item))) return parameter;

  // The binary form: one dimension, no nulls, the element type, the length, and a lower bound of 1.
  const header = [1, 0, pg.types.builtins.BYTEA, parameter.length, 1];
  const encoded = Buffer.allocUnsafe(parameter.reduce((bytes, item) => bytes + 4 + item.length, header.length * 4));
  let offset = header.reduce((at, word) => encoded.writeInt32BE(word, at), 0);
  for (const item of parameter) {
    offset = encoded.writeInt32BE(item.length, offset);
    offset += item.copy(encoded, offset);
  }
  return encoded;
}
