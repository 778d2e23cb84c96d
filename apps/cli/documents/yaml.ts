import {
  type Document as YamlDocument,
  type ErrorCode,
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  type Pair,
  parseAllDocuments,
  visit,
  type YAMLError,
} from 'yaml';
import { causeOf } from '#protocol';
import { type Document, DocumentError, placeAt } from './document.js';
import { numberFault } from './number-literal.js';

const MERGE_KEY = '<<';
const NO_BREAK_SPACE = '\u00a0';
const NO_BREAK_FAULT = 'this line has a no-break space, as text from a web page often does. Use plain spaces';
/** Enough for every entry of a large file to share an anchor, and too few for aliases of aliases to fill the memory. */
const MAX_ALIASES = 10_000;

const SYNTAX_FAULTS: Partial<Record<ErrorCode, string>> = {
  DUPLICATE_KEY: 'this key is here twice. Keep one',
  TAB_AS_INDENT: 'this line is indented with a tab, and YAML takes only spaces',
  NON_STRING_KEY: 'a key must be text',
};

type Refuse = (offset: number, fault: string) => never;
/** Gives an alias's target, and any other node as it is. */
type Resolve = (node: unknown) => unknown;

/** Reads each document as YAML 1.2 with merge keys, and refuses what is not plain JSON data. Empty ones are left out. */
export function parseYaml(text: string, file: string): Document[] {
  const refuse: Refuse = (offset, fault) => {
    throw new DocumentError(placeAt(file, text, offset), fault);
  };
  const documents = parseAllDocuments(text, {
    // Also under `%YAML 1.1`, where `no` would be false and a date would be a Date.
    schema: 'core',
    resolveKnownTags: false,
    merge: true,
    stringKeys: true,
    prettyErrors: false,
  });

  return [...documents].flatMap((document) => {
    const [problem] = [...document.errors, ...document.warnings];
    if (problem) refuse(problem.pos[0], syntaxFault(problem, text));
    const resolve = aliasResolver(document);
    requirePlainData(document, resolve, refuse);

    let value: unknown;
    try {
      value = document.toJS({ maxAliasCount: MAX_ALIASES });
    } catch (error) {
      refuse(document.range[0], causeOf(error));
    }
    if (value === null) return [];
    return {
      value,
      placeOf: (path) => placeAt(file, text, offsetOf(document.contents, path, resolve)),
      anchorHolders: anchorHolders(document),
    };
  });
}

function syntaxFault({ code, message, pos: [offset] }: YAMLError, text: string): string {
  const [line = ''] = text.slice(text.slice(0, offset).lastIndexOf('\n') + 1).split('\n', 1);
  return SYNTAX_FAULTS[code] ?? (line.includes(NO_BREAK_SPACE) ? NO_BREAK_FAULT : `not valid YAML: ${message}`);
}

/** In one pass, where `Alias.resolve` walks the whole document for each. */
function aliasResolver(document: YamlDocument): Resolve {
  const anchored = new Map<string, unknown>();
  const targets = new Map<unknown, unknown>();
  visit(document, {
    Value: (_, node) => {
      if (node.anchor) anchored.set(node.anchor, node);
    },
    Alias: (_, alias) => {
      targets.set(alias, anchored.get(alias.source));
    },
  });
  return (node) => (isAlias(node) ? targets.get(node) : node);
}

function requirePlainData(document: YamlDocument, resolve: Resolve, refuse: Refuse): void {
  visit(document, {
    Scalar: (role, node) => {
      const { value, source = '', type } = node;
      const fault = typeof value === 'number' ? numberFault(source, value) : undefined;
      if (fault) refuse(startOf(node), fault);
      // An indent of them is valid YAML, as the start of the key.
      if (role === 'key' && type === 'PLAIN' && source.startsWith(NO_BREAK_SPACE)) {
        refuse(startOf(node), NO_BREAK_FAULT);
      }
    },
    Alias: (_, alias, ancestors) => {
      const target = resolve(alias);
      if (!target) refuse(startOf(alias), `no anchor &${alias.source} comes before this in the same document`);
      if (ancestors.some((node) => node === target))
        refuse(startOf(alias), `*${alias.source} is inside its own anchor`);
    },
    Pair: (_, pair) => {
      if (keyOf(pair) === MERGE_KEY && !mergedBy(pair, resolve).every(isMap)) {
        refuse(startOf(pair.key), `${MERGE_KEY} takes a mapping, or a list of mappings`);
      }
    },
  });
}

function anchorHolders({ contents }: YamlDocument): string[] {
  const isAnchored = (node: unknown): boolean => isNode(node) && node.anchor !== undefined;
  const holds = (node: unknown): boolean =>
    isMap(node) && (isAnchored(node) || node.items.some(({ value }) => isAnchored(value)));
  return isMap(contents) ? contents.items.filter(({ value }) => holds(value)).map(keyOf) : [];
}

/** Through an alias or a merge, this is where the member is spelt out, since that is where to correct it. */
function offsetOf(root: unknown, path: readonly string[], resolve: Resolve): number {
  let node = root;
  let offset = startOf(node);
  for (const step of path) {
    const parent = resolve(node);
    const pair = pairIn(parent, step, resolve);
    const item: unknown = isSeq(parent) ? parent.items[Number(step)] : undefined;
    if (!pair && !item) break;
    offset = startOf(pair ? pair.key : item);
    node = pair ? pair.value : item;
  }
  return offset;
}

function pairIn(node: unknown, key: string, resolve: Resolve): Pair | undefined {
  if (!isMap(node)) return undefined;
  const own = node.items.find((pair) => keyOf(pair) === key);
  const merge = node.items.find((pair) => keyOf(pair) === MERGE_KEY);
  if (own || !merge) return own;
  return mergedBy(merge, resolve)
    .map((source) => pairIn(source, key, resolve))
    .find((pair) => pair !== undefined);
}

function mergedBy({ value }: Pair, resolve: Resolve): unknown[] {
  const source = resolve(value);
  return isSeq(source) ? source.items.map(resolve) : [source];
}

function keyOf({ key }: Pair): string {
  return isScalar(key) ? String(key.value) : '';
}

function startOf(node: unknown): number {
  return isNode(node) ? (node.range?.[0] ?? 0) : 0;
}
