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
} from 'yaml';
import { causeOf } from '#protocol';
import { type Document, DocumentError, placeAt } from './document.js';
import { numberFault } from './number-literal.js';

const MERGE_KEY = '<<';
/** Enough for every entry of a large file to share an anchor, and too few for aliases of aliases to fill the memory. */
const MAX_ALIASES = 10_000;

const SYNTAX_FAULTS: Partial<Record<ErrorCode, string>> = {
  DUPLICATE_KEY: 'this key is here twice. Keep one',
  TAB_AS_INDENT: 'this line is indented with a tab, and YAML takes only spaces',
  NON_STRING_KEY: 'a key must be text',
};

type Refuse = (offset: number, fault: string) => never;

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
    if (problem) refuse(problem.pos[0], SYNTAX_FAULTS[problem.code] ?? `not valid YAML: ${problem.message}`);
    requirePlainData(document, refuse);

    let value: unknown;
    try {
      value = document.toJS({ maxAliasCount: MAX_ALIASES });
    } catch (error) {
      refuse(document.range[0], causeOf(error));
    }
    if (value === null) return [];
    return {
      value,
      placeOf: (path) => placeAt(file, text, offsetOf(document, path)),
      anchorHolders: anchorHolders(document),
    };
  });
}

function requirePlainData(document: YamlDocument, refuse: Refuse): void {
  visit(document, {
    Scalar: (role, node) => {
      const { value, source = '', type } = node;
      const fault = typeof value === 'number' ? numberFault(source, value) : undefined;
      if (fault) refuse(startOf(node), fault);
      // Text pasted from a web page is often indented so. YAML would read the indent as part of the key.
      if (role === 'key' && type === 'PLAIN' && source.startsWith('\u00a0')) {
        refuse(startOf(node), 'this line is indented with no-break spaces, and YAML takes only plain ones');
      }
    },
    Alias: (_, alias, ancestors) => {
      const target = alias.resolve(document);
      if (!target) refuse(startOf(alias), `no anchor &${alias.source} comes before this in the same document`);
      if (ancestors.includes(target)) refuse(startOf(alias), `*${alias.source} is inside its own anchor`);
    },
    Pair: (_, pair) => {
      if (keyOf(pair) === MERGE_KEY && !mergedBy(pair, document).every(isMap)) {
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
function offsetOf(document: YamlDocument, path: readonly string[]): number {
  let node: unknown = document.contents;
  let offset = startOf(node);
  for (const step of path) {
    const parent = resolved(node, document);
    const pair = pairIn(parent, step, document);
    const item: unknown = isSeq(parent) ? parent.items[Number(step)] : undefined;
    if (!pair && !item) break;
    offset = startOf(pair ? pair.key : item);
    node = pair ? pair.value : item;
  }
  return offset;
}

function pairIn(node: unknown, key: string, document: YamlDocument): Pair | undefined {
  if (!isMap(node)) return undefined;
  const own = node.items.find((pair) => keyOf(pair) === key);
  const merge = node.items.find((pair) => keyOf(pair) === MERGE_KEY);
  if (own || !merge) return own;
  return mergedBy(merge, document)
    .map((source) => pairIn(source, key, document))
    .find((pair) => pair !== undefined);
}

function mergedBy({ value }: Pair, document: YamlDocument): unknown[] {
  const source = resolved(value, document);
  return isSeq(source) ? source.items.map((item) => resolved(item, document)) : [source];
}

function resolved(node: unknown, document: YamlDocument): unknown {
  return isAlias(node) ? node.resolve(document) : node;
}

function keyOf({ key }: Pair): string {
  return isScalar(key) ? String(key.value) : '';
}

function startOf(node: unknown): number {
  return isNode(node) ? (node.range?.[0] ?? 0) : 0;
}
