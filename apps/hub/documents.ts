import {
  type DocumentNode,
  type FragmentDefinitionNode,
  getOperationAST,
  GraphQLError,
  type GraphQLSchema,
  Kind,
  type OperationTypeNode,
  parse,
  type SelectionSetNode,
  validate,
} from 'graphql';
import { LRUCache } from 'lru-cache';
import { LIMITS, requireWithin } from '#protocol';

const known = new LRUCache<string, DocumentNode>({ maxSize: 1 << 20, sizeCalculation: (_, query) => query.length + 1 });

const validUnder = new WeakMap<DocumentNode, GraphQLSchema>();

/** The operation that a request names, or why GraphQL refuses it. Throws where it cannot be parsed within the limits. */
export function readOperation(
  schema: GraphQLSchema,
  query: string,
  operationName?: string | null,
): { document: DocumentNode; type: OperationTypeNode } | { errors: readonly GraphQLError[] } {
  const document = readDocument(query);
  const errors = validUnder.get(document) === schema ? [] : validate(schema, document);
  if (errors.length > 0) return { errors };
  validUnder.set(document, schema);
  const operation = getOperationAST(document, operationName);
  if (operation) return { document, type: operation.operation };
  return { errors: [new GraphQLError('`operationName` must name one operation of the document.')] };
}

/** Parses a document that is within the limits. They come before validation, whose cost is the square of its fields. */
function readDocument(query: string): DocumentNode {
  let document = known.get(query);
  if (!document) {
    document = parse(query, { maxTokens: LIMITS.queryTokens.max });
    requireModest(document);
    known.set(query, document);
  }
  return document;
}

function requireModest({ definitions }: DocumentNode): void {
  const fragments = new Map<string, FragmentDefinitionNode>(
    definitions.flatMap((node) => (node.kind === Kind.FRAGMENT_DEFINITION ? [[node.name.value, node]] : [])),
  );
  const unused = new Set(definitions.flatMap((node) => ('selectionSet' in node ? node : [])));
  let [fields, aliases] = [0, 0];

  // A spread counts as a field, so the walk ends even where fragments spread only each other.
  const walk = ({ selections }: SelectionSetNode, depth: number): void => {
    requireWithin('queryDepth', depth);
    for (const node of selections) {
      requireWithin('queryFields', ++fields);
      if (node.kind === Kind.FIELD && node.alias) requireWithin('queryAliases', ++aliases);
      const inner = node.kind === Kind.FRAGMENT_SPREAD ? fragments.get(node.name.value) : node;
      if (inner?.kind === Kind.FRAGMENT_DEFINITION) unused.delete(inner);
      if (inner?.selectionSet) walk(inner.selectionSet, node.kind === Kind.FIELD ? depth + 1 : depth);
    }
  };
  for (const node of unused) if (node.kind === Kind.OPERATION_DEFINITION) walk(node.selectionSet, 1);
  // Validation reads a fragment that nothing spreads, too.
  for (const node of unused) if (node.kind === Kind.FRAGMENT_DEFINITION) walk(node.selectionSet, 1);
}
