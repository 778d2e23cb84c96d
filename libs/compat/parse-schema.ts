import { Budget, Exhausted } from './budget.js';
import { isArray, isNestedTooDeeply, isObject, type JsonObject, MAX_NESTING } from './json.js';
import { CONSTRAINTS } from './keywords.js';
import { Pattern } from './pattern.js';
import { KeywordReader, type Surroundings } from './read-keywords.js';
import { MAX_ISSUES, SchemaError, type SchemaIssue } from './schema-error.js';
import { ANYTHING, inPlace, NEVER, SchemaNode } from './schema-node.js';
import { didYouMean, quote, shorten } from './wording.js';

export interface ParsedSchema {
  readonly root: SchemaNode;
  readonly warnings: string[];
}

/** Where a subschema stands in its document. */
interface Place {
  readonly path: string;
  readonly depth: number;
  /** The URI that its references are relative to. */
  readonly base: string;
  readonly isDraft7: boolean;
}

interface Entry extends Place {
  readonly raw: JsonObject;
  readonly node: SchemaNode;
}

const MAX_SUBSCHEMAS = 50_000;
const MAX_DEPTH = 128;
const MAX_CHAIN = 64;
const MAX_PATH = 512;
const STEPS = 5_000_000;
const DIALECT = /^https?:\/\/json-schema\.org\/(?:draft\/2020-12|(draft-07))\/schema#?$/;

/** Throws a SchemaError. Each document resolves its own `$id`s, and nothing is ever fetched. */
export function parseSchema(schema: unknown): ParsedSchema {
  requireShallow(schema);
  return new Parser().parse(schema);
}

/** Throws a SchemaError. Annotations count too: the parser skips them, but they are stored, compared and sent. */
export function requireShallow(schema: unknown): void {
  if (!isNestedTooDeeply(schema)) return;
  throw new SchemaError([
    { path: '', message: `is nested more than ${MAX_NESTING} levels deep, in objects and arrays` },
  ]);
}

class Parser {
  private readonly budget = new Budget(STEPS);
  private readonly issues: SchemaIssue[] = [];
  private readonly warnings: string[] = [];
  private readonly entries = new Map<unknown, Entry>();
  private readonly unread: Entry[] = [];
  private readonly referrers: Entry[] = [];
  private readonly byUri = new Map<string, Entry>();
  private readonly patterns = new Map<string, Pattern>();

  parse(schema: unknown): ParsedSchema {
    const root = this.nodeFor(schema, { path: '', depth: 0, base: 'contract:/', isDraft7: false });
    this.readAll();
    for (const entry of this.referrers) {
      entry.node.allOf = [...entry.node.allOf, this.resolve(entry)];
      // A pointer may lead to a place that no keyword marks as a schema.
      this.readAll();
    }
    this.refuseEndlessChains();
    if (this.issues.length > 0) throw new SchemaError(this.issues);
    return { root, warnings: this.warnings };
  }

  /** Hands out the node at once and reads it later, so that depth costs no stack. */
  private nodeFor(raw: unknown, place: Place): SchemaNode {
    if (typeof raw === 'boolean') return raw ? ANYTHING : NEVER;
    if (!isObject(raw)) return this.refuse(place.path, 'must be a schema: an object, true or false');
    const known = this.entries.get(raw);
    if (known) {
      known.node.shared = true;
      return known.node;
    }
    if (place.depth > MAX_DEPTH) return this.refuse(place.path, `is nested more than ${MAX_DEPTH} schemas deep`);
    if (this.entries.size >= MAX_SUBSCHEMAS) {
      throw new SchemaError([{ path: '', message: `has more than ${MAX_SUBSCHEMAS} subschemas` }]);
    }
    const entry = this.identify(raw, place);
    this.entries.set(raw, entry);
    this.unread.push(entry);
    return entry.node;
  }

  /** Applies `$schema`, `$id` and `$anchor`. */
  private identify(raw: JsonObject, place: Place): Entry {
    const { path } = place;
    const dialect = typeof raw.$schema === 'string' ? DIALECT.exec(raw.$schema) : null;
    if (raw.$schema !== undefined && !dialect) this.refuse(`${path}/$schema`, 'must name draft 2020-12 or draft 7');
    const isDraft7 = dialect ? dialect[1] !== undefined : place.isDraft7;

    const id = isDraft7 && raw.$ref !== undefined && path !== '' ? undefined : raw.$id;
    const uri = id === undefined ? { document: place.base, fragment: '' } : splitUri(id, place.base);
    if (!uri) this.refuse(`${path}/$id`, 'must be a URI');
    const entry = { ...place, base: uri?.document ?? place.base, isDraft7, raw, node: new SchemaNode() };

    const names = path === '' || entry.base !== place.base ? [entry.base] : [];
    for (const anchor of [uri?.fragment, raw.$anchor]) {
      if (typeof anchor === 'string' && anchor !== '') names.push(`${entry.base}#${anchor}`);
    }
    for (const name of names) {
      if (this.byUri.has(name)) this.refuse(path, 'has the same $id or $anchor as another part of the schema');
      this.byUri.set(name, entry);
    }
    return entry;
  }

  private readAll(): void {
    for (const entry of this.unread) {
      const { raw, node, path, isDraft7 } = entry;
      const reader = new KeywordReader(raw, node, this.surroundings(entry));
      if (raw.$ref !== undefined) this.referrers.push(entry);
      try {
        if (!isDraft7 || raw.$ref === undefined) {
          reader.read();
          continue;
        }
        reader.readDefinitions();
        const ignored = Object.keys(raw).find((keyword) => keyword !== '$ref' && CONSTRAINTS.has(keyword));
        if (ignored) this.warn(`${path}/${ignored}`, 'is not enforced: draft 7 ignores keywords beside $ref');
      } catch (error) {
        if (!(error instanceof Exhausted)) throw error;
        throw new SchemaError([
          { path: shorten(path, MAX_PATH), message: `is too large or too deep to prepare, at "${error.keyword}"` },
        ]);
      }
    }
    this.unread.length = 0;
  }

  private surroundings({ path, depth, base, isDraft7 }: Place): Surroundings {
    return {
      budget: this.budget,
      subschema: (raw, at) => this.nodeFor(raw, { path: path + at, depth: depth + 1, base, isDraft7 }),
      pattern: (source, at) => this.pattern(source, path + at),
      refuse: (at, message) => this.refuse(path + at, message),
      warn: (at, message) => this.warn(path + at, message),
    };
  }

  private pattern(source: string, path: string): Pattern | undefined {
    try {
      if (!this.patterns.has(source)) {
        const pattern = new Pattern(source);
        // Builds the automaton, so that one too costly to build is refused now and not with each payload.
        pattern.test('', this.budget);
        this.patterns.set(source, pattern);
      }
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error;
      this.refuse(path, `is not a usable pattern: ${error.message}`);
    }
    return this.patterns.get(source);
  }

  private resolve({ raw, path, base }: Entry): SchemaNode {
    const refuse = (message: string): SchemaNode => this.refuse(`${path}/$ref`, message);
    const uri = splitUri(raw.$ref, base);
    if (!uri) return refuse('must be a URI reference, such as "#/$defs/Name"');
    const isPointer = uri.fragment === '' || uri.fragment.startsWith('/');
    if (!this.byUri.has(uri.document)) {
      return refuse(`is a remote reference, ${quote(raw.$ref)}. Nothing is fetched: copy the schema into $defs`);
    }
    let place = this.byUri.get(isPointer ? uri.document : `${uri.document}#${uri.fragment}`);
    if (!place) return refuse(`names no $anchor in this schema: ${quote(raw.$ref)}`);

    let target: unknown = place.raw;
    let rest = '';
    for (const step of isPointer ? uri.fragment.split('/').slice(1) : []) {
      const key = step.replaceAll('~1', '/').replaceAll('~0', '~');
      const container = isObject(target) || isArray(target) ? target : {};
      if (!Object.hasOwn(container, key)) {
        return refuse(`leads nowhere: there is no ${quote(key)}${didYouMean(key, Object.keys(container))}`);
      }
      target = Reflect.get(container, key);
      rest = this.entries.has(target) ? '' : `${rest}/${step}`;
      place = this.entries.get(target) ?? place;
    }
    return this.nodeFor(target, { ...place, path: place.path + rest });
  }

  /** A schema that comes back to itself without entering a field or an item has no meaning. */
  private refuseEndlessChains(): void {
    const lengths = new Map<SchemaNode, number>();
    const measure = (node: SchemaNode, depth: number): number => {
      let length = lengths.get(node);
      if (length !== undefined) return length;
      if (depth > MAX_CHAIN) return Infinity;
      lengths.set(node, Infinity);
      const next = node.not ? [...inPlace(node), node.not] : inPlace(node);
      length = next.reduce((longest, each) => Math.max(longest, 1 + measure(each, depth + 1)), 0);
      lengths.set(node, length);
      return length;
    };
    const endless = [...this.entries.values()].find(({ node }) => measure(node, 0) > MAX_CHAIN);
    if (!endless) return;
    const fault = `loops, or passes through more than ${MAX_CHAIN} schemas, without entering a field or an item`;
    this.refuse(endless.raw.$ref === undefined ? endless.path : `${endless.path}/$ref`, fault);
  }

  /** Returns a stand-in, so that reading goes on and one refusal lists many faults. */
  private refuse(path: string, message: string): SchemaNode {
    if (this.issues.push({ path: shorten(path, MAX_PATH), message }) >= MAX_ISSUES) throw new SchemaError(this.issues);
    return ANYTHING;
  }

  private warn(path: string, message: string): void {
    if (this.warnings.length < MAX_ISSUES) this.warnings.push(`${shorten(path, MAX_PATH) || 'The schema'} ${message}`);
  }
}

function splitUri(reference: unknown, base: string): { document: string; fragment: string } | undefined {
  if (typeof reference !== 'string') return undefined;
  const [address = '', ...fragment] = reference.split('#');
  try {
    return {
      document: address === '' ? base : new URL(address, base).href,
      fragment: decodeURIComponent(fragment.join('#')),
    };
  } catch {
    return undefined;
  }
}
