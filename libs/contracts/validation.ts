import { LRUCache } from 'lru-cache';
import { compileSchema, type Validator } from '#compat';
import { contractViolation } from '#protocol';
import type { Contract } from './contracts.js';

// Each change to the registry makes new rows, so the second cache is what spares a recompilation.
const byRow = new WeakMap<Contract, Validator>();
const bySchema = new LRUCache<string, Validator>({ max: 5000 });

/** Writers are closed: a field that the schema does not declare is refused, unless the schema itself allows it. */
export function compileForWriters(schema: unknown): Validator {
  return compileSchema(schema, { closed: true });
}

export function requireValidPayload(contract: Contract, payload: unknown): void {
  const issues = validatorOf(contract).validate(payload);
  if (issues.length > 0) throw contractViolation(contract.ref, issues);
}

function validatorOf(contract: Contract): Validator {
  let validator = byRow.get(contract);
  if (!validator) {
    const text = JSON.stringify(contract.schema);
    validator = bySchema.get(text) ?? compileForWriters(contract.schema);
    bySchema.set(text, validator);
    byRow.set(contract, validator);
  }
  return validator;
}
