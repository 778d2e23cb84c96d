import { Names, pascalCase } from './names.js';
import { DEFINITIONS, isObject, LISTS, MAPS, PLAIN, type Schema, SINGLES } from './schema.js';

/** A schema in one spelling, with nothing but what has a meaning. Every `$ref` names a member of `$defs`. */
export interface Bundle {
  readonly $ref: string;
  readonly $defs: Readonly<Record<string, Schema>>;
}

type Raw = Readonly<Record<string, unknown>>;

interface Scope {
  /** The URI that references are relative to. */
  readonly base: string;
  readonly isDraft7: boolean;
}

/** No other definition can have this name, since theirs are in Pascal case. */
export const ROOT = 'root';
const OUTERMOST: Scope = { base: 'contract:/', isDraft7: false };

/** Takes a schema that the hub accepts. References are looked up in it and nowhere else. */
export function bundle(schema: unknown): Bundle {
  // A YAML anchor makes one object stand in two places, which the hub's copy of the same schema does not.
  return new Bundler(JSON.parse(JSON.stringify(schema))).bundle();
}

class Bundler {
  private readonly scopes = new Map<unknown, Scope>();
  private readonly byUri = new Map<string, Raw>();
  private readonly targets = new Map<unknown, string>();
  private readonly names = new Names();

  constructor(private readonly root: unknown) {}

  bundle(): Bundle {
    this.index(this.root, OUTERMOST);
    this.targets.set(this.root, ROOT);
    const $defs: Record<string, Schema> = {};
    for (const [target, name] of this.targets) $defs[name] = this.copy(target);
    return { $ref: DEFINITIONS + ROOT, $defs };
  }

  private index(raw: unknown, outer: Scope): void {
    if (!isObject(raw) || this.scopes.has(raw)) return;
    const isRoot = raw === this.root;
    const isDraft7 = typeof raw.$schema === 'string' ? raw.$schema.includes('draft-07') : outer.isDraft7;
    const hasId = typeof raw.$id === 'string' && (isRoot || !isDraft7 || raw.$ref === undefined);
    const { base, fragment } = splitUri(hasId ? String(raw.$id) : '', outer.base);
    const scope = { base, isDraft7 };
    this.scopes.set(raw, scope);
    if (isRoot || base !== outer.base) this.byUri.set(base, raw);
    for (const anchor of [fragment, raw.$anchor]) {
      if (typeof anchor === 'string' && anchor !== '') this.byUri.set(`${base}#${anchor}`, raw);
    }

    const direct = [...SINGLES, ...LISTS, 'additionalItems'].flatMap((keyword) => raw[keyword]);
    const named = [...MAPS, 'dependencies', '$defs', 'definitions'].flatMap((keyword) => entriesOf(raw[keyword]));
    for (const each of [...direct, ...named.map(([, value]) => value)]) this.index(each, scope);
  }

  private copy(written: unknown): Schema {
    if (!isObject(written)) return written === true;
    const { base, isDraft7 } = this.scopes.get(written) ?? OUTERMOST;
    const copy: Record<string, unknown> = {};
    if (typeof written.description === 'string') copy.description = written.description;
    if (typeof written.$ref === 'string') {
      copy.$ref = DEFINITIONS + this.define(written.$ref, base);
      if (isDraft7) return copy;
    }

    const raw = respell(written);
    const carry = (keywords: readonly string[], convert: (value: unknown) => unknown): void => {
      for (const keyword of keywords) if (raw[keyword] !== undefined) copy[keyword] = convert(raw[keyword]);
    };
    carry(PLAIN, (value) => value);
    carry(MAPS, (map) => Object.fromEntries(entriesOf(map).map(([key, each]) => [key, this.copy(each)])));
    carry(LISTS, (list) => entriesOf(list).map(([, each]) => this.copy(each)));
    carry(SINGLES, (each) => this.copy(each));
    return copy;
  }

  private define(reference: string, from: string): string {
    const { base, fragment } = splitUri(reference, from);
    const isPointer = fragment === '' || fragment.startsWith('/');
    let target: unknown = this.byUri.get(isPointer ? base : `${base}#${fragment}`);
    let scope = this.scopes.get(target) ?? OUTERMOST;
    for (const step of isPointer ? fragment.split('/').slice(1) : []) {
      target = Reflect.get(Object(target), step.replaceAll('~1', '/').replaceAll('~0', '~'));
      scope = this.scopes.get(target) ?? scope;
    }
    // A pointer may lead to a place that no keyword marks as a schema.
    this.index(target, scope);

    const name = this.targets.get(target) ?? this.names.take(pascalCase(lastStep(fragment || base)) || 'Definition');
    this.targets.set(target, name);
    return name;
  }
}

/** Draft 7's tuples and dependencies, as draft 2020-12 writes them. */
function respell(raw: Raw): Raw {
  const tuple = Array.isArray(raw.items) ? { prefixItems: raw.items, items: raw.additionalItems } : {};
  const dependencies = entriesOf(raw.dependencies).map(([name, entry]) => ({
    [Array.isArray(entry) ? 'dependentRequired' : 'dependentSchemas']: { [name]: entry },
  }));
  const allOf = [...entriesOf(raw.allOf).map(([, each]) => each), ...dependencies];
  return { ...raw, ...tuple, allOf: allOf.length > 0 ? allOf : undefined };
}

function entriesOf(container: unknown): [string, unknown][] {
  return Object.entries(container ?? {});
}

function lastStep(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

function splitUri(reference: string, from: string): { base: string; fragment: string } {
  const [address = '', ...fragment] = reference.split('#');
  return {
    base: address === '' ? from : new URL(address, from).href,
    fragment: decodeURIComponent(fragment.join('#')),
  };
}
