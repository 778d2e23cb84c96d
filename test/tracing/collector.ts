// A collector on loopback. It speaks OTLP over HTTP in protobuf, as the exporters of both languages do.
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import protobuf from 'protobufjs';
import { atEnd } from '../harness/scratch.js';

/** The fields of an ExportTraceServiceRequest that the tests read, by their numbers. */
const Export = protobuf
  .parse(
    `syntax = "proto3";
    message Export { repeated OfResource resources = 1; }
    message OfResource { Resource resource = 1; repeated OfScope scopes = 2; }
    message Resource { repeated Pair attributes = 1; }
    message OfScope { repeated Span spans = 2; }
    message Span {
      bytes trace = 1; bytes id = 2; bytes parent = 4; string name = 5; int32 kind = 6; fixed64 start = 7; fixed64 end = 8;
      repeated Pair attributes = 9; repeated Link links = 13; Status status = 15;
    }
    message Link { bytes id = 2; }
    message Status { int32 code = 3; }
    message Pair { string key = 1; Value value = 2; }
    message Value { oneof of { string text = 1; bool flag = 2; int64 whole = 3; } }`,
  )
  .root.lookupType('Export');
const KINDS = ['', 'INTERNAL', 'SERVER', 'CLIENT', 'PRODUCER', 'CONSUMER'];
const ERROR = 2;

export interface Span {
  service: string;
  trace: string;
  id: string;
  parent: string;
  name: string;
  kind: string;
  durationMs: number;
  failed: boolean;
  attributes: Record<string, unknown>;
  /** The ids of the spans that it links to. */
  links: string[];
}

export async function startCollector() {
  const take = async (request: IncomingMessage, response: ServerResponse) => {
    const body = await buffer(request).catch(() => undefined);
    if (collector.isStuck) collector.unanswered++;
    else if (!body || request.url !== '/v1/traces') response.writeHead(404).end();
    else {
      collector.bytes += body.toString('latin1');
      collector.spans.push(...spansIn(body));
      response.writeHead(200, { 'content-type': 'application/x-protobuf' }).end();
    }
  };
  const server = createServer((request, response) => void take(request, response));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  atEnd(() => server.close().closeAllConnections());
  const collector = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    spans: [] as Span[],
    /** All that it was sent. */
    bytes: '',
    isStuck: false,
    unanswered: 0,
  };
  return collector;
}

function spansIn(body: Buffer): Span[] {
  const { resources } = Export.toObject(Export.decode(body), { longs: Number, arrays: true });
  const hex = (bytes: Uint8Array = new Uint8Array()) => Buffer.from(bytes).toString('hex');
  const byKey = (pairs: any[]) => Object.fromEntries(pairs.map(({ key, value }) => [key, Object.values(value)[0]]));
  return resources.flatMap(({ resource, scopes }: any) =>
    scopes
      .flatMap((scope: any) => scope.spans)
      .map((span: any) => ({
        service: byKey(resource.attributes)['service.name'],
        trace: hex(span.trace),
        id: hex(span.id),
        parent: hex(span.parent),
        name: span.name,
        kind: KINDS[span.kind],
        durationMs: (span.end - span.start) / 1e6,
        failed: span.status?.code === ERROR,
        attributes: byKey(span.attributes),
        links: span.links.map(({ id }: any) => hex(id)),
      })),
  );
}

/** One line for each span, under its parent. A span whose parent is missing starts a tree of its own. */
export function treeOf(spans: readonly Span[]): string {
  const draw = (span: Span): string => {
    const { service, name, failed, attributes, links } = span;
    const notes = [
      Number(attributes['spine.attempt']) > 1 && `attempt ${Number(attributes['spine.attempt'])}`,
      attributes['spine.duplicate'] && 'duplicate',
      failed && `failed: ${String(attributes['error.type'])}`,
      ...links.map((link) => `links to ${spans.find(({ id }) => id === link)?.name ?? 'another trace'}`).sort(),
    ].filter(Boolean);
    const children = spans.filter(({ parent }) => parent === span.id).map(draw);
    const line = `${service}: ${name}${notes.length > 0 ? ` (${notes.join(', ')})` : ''}`;
    return [line, ...children.sort()].join('\n').replaceAll('\n', '\n  ');
  };
  const roots = spans.filter(({ parent }) => !spans.some(({ id }) => id === parent));
  return roots.map(draw).sort().join('\n');
}
