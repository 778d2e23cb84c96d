import { Budget, Exhausted } from './budget.js';
import { close } from './closing.js';
import { Evaluation } from './evaluation.js';
import { Formulas, not } from './formula.js';
import { canonical, isObject } from './json.js';
import { Membership } from './membership.js';
import { parseSchema } from './parse-schema.js';
import { open, pick } from './reader-view.js';
import { SchemaError } from './schema-error.js';
import type { JsonSchema, SchemaNode } from './schema-node.js';
import { Solver } from './solver.js';
import { Translation } from './translation.js';
import { validate } from './validator.js';

/** Proved: the reader accepts every value that the writer does. */
export interface Compatible {
  readonly verdict: 'compatible';
}

export interface Breaking {
  readonly verdict: 'breaking';
  /** A value that the validator accepts under the writer and refuses under the reader. */
  readonly witness: unknown;
  /** A JSON Pointer to the place in the witness that the reader refuses. */
  readonly path: string;
  /** The break, as one sentence. */
  readonly message: string;
}

/** Neither proved nor refuted. Treat it as a break. */
export interface Unknown {
  readonly verdict: 'unknown';
  /** The keyword at which the checker stopped. */
  readonly keyword: string;
  readonly reason: string;
}

export type Compatibility = Compatible | Breaking | Unknown;

interface Prepared {
  readonly node: SchemaNode;
  /** The schema that it came from. */
  readonly text: string;
}

const STEPS = 3_000_000;

/**
 * Decides whether every value that is valid under `writer` is valid under `reader`, with both taken as written.
 * A schema that cannot be enforced gives `unknown`.
 */
export function checkCompatibility(writer: JsonSchema, reader: JsonSchema): Compatibility {
  return check(
    () => prepare(writer),
    () => prepare(reader),
  );
}

const closed = remembering((schema) => prepare(schema, close));
const opened = remembering((schema) => prepare(schema, open));

/**
 * Decides whether every payload that the hub admits under `writer`, which is closed, satisfies `reader`, which is open
 * and cut down to the top-level `fields`. Each schema object is prepared once, so it must not be changed afterwards.
 */
export function checkReader(writer: JsonSchema, reader: JsonSchema, fields?: readonly string[]): Compatibility {
  return check(
    () => closed(writer),
    () => opened(reader),
    fields && new Set(fields),
  );
}

/** Decides whether the hub admits under `contract` every payload that it would admit under `writer`. */
export function checkWriter(writer: JsonSchema, contract: JsonSchema): Compatibility {
  return check(
    () => closed(writer),
    () => closed(contract),
  );
}

function check(
  prepareWriter: () => Prepared,
  prepareReader: () => Prepared,
  fields?: ReadonlySet<string>,
): Compatibility {
  let side = 'writer';
  try {
    const writer = prepareWriter();
    side = 'reader';
    const reader = prepareReader();
    // Closing only narrows a schema, and opening only widens it. So no contract is too hard for its own readers.
    if (writer.text === reader.text) return { verdict: 'compatible' };
    if (!fields) return decide(writer.node, reader.node);

    // What the writer says about the picked fields usually proves the matter, but a witness needs all of them.
    const picked = pick(reader.node, fields);
    const narrow = decide(pick(writer.node, fields), picked);
    return narrow.verdict === 'compatible' ? narrow : decide(writer.node, picked);
  } catch (error) {
    if (error instanceof Exhausted) return undecided(error.keyword);
    if (!(error instanceof SchemaError)) throw error;
    const keyword = error.issues[0]?.path.split('/').at(-1) ?? '';
    return { verdict: 'unknown', keyword, reason: `The ${side}'s schema cannot be enforced: ${error.message}.` };
  }
}

/** The writer is included in the reader exactly when no value is in the one and outside the other. */
function decide(writer: SchemaNode, reader: SchemaNode): Compatibility {
  const budget = new Budget(STEPS);
  const f = new Formulas(budget);
  const membership = new Membership(budget);
  const translation = new Translation(f, membership, budget);
  const solver = new Solver(f, membership, budget);

  // The reader goes first: once the search has chosen what to break, little of the writer still matters.
  const found = solver.solve(f.and([not(translation.of(reader)), translation.of(writer)]));
  if (found === undefined) return solver.doubt === undefined ? { verdict: 'compatible' } : undecided(solver.doubt);

  // The solver's values share their parts. Writing one out, within a budget, shows that it has a size worth showing.
  const witness: unknown = JSON.parse(canonical(found, new Budget(STEPS), 'required'));
  const evaluation = new Evaluation();
  const [issue] =
    evaluation.accepts(writer, witness) && !evaluation.accepts(reader, witness) ? validate(reader, witness) : [];
  // Two lone surrogates, chosen one at a time, can join into a character that a pattern treats differently.
  if (!issue) return undecided('pattern');
  const message = `The writer may send what the reader refuses: ${issue.path || 'the payload'} ${issue.message}.`;
  return { verdict: 'breaking', witness, path: issue.path, message };
}

function undecided(keyword: string): Unknown {
  const reason = `The checker reached its limit at "${keyword}", with neither a proof nor a witness.`;
  return { verdict: 'unknown', keyword, reason };
}

function prepare(schema: JsonSchema, view = (root: SchemaNode): SchemaNode => root): Prepared {
  const node = view(parseSchema(schema).root);
  return { node, text: canonical(schema, new Budget(STEPS), '$defs') };
}

function remembering(make: (schema: JsonSchema) => Prepared): (schema: JsonSchema) => Prepared {
  const known = new WeakMap<object, Prepared>();
  return (schema) => {
    if (!isObject(schema)) return make(schema);
    const prepared = known.get(schema) ?? make(schema);
    known.set(schema, prepared);
    return prepared;
  };
}
