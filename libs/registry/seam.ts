import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { describeFields, type FieldDescription, type JsonSchema } from '#compat';
import { Access, type Agent, agents, type Caller } from '#identity';
import { EventLog, type Registry } from '#log';
import { contractName, pointer, quote, SpineError } from '#protocol';
import { readDeployments, registeredUses, type ReportedUse } from './deployments.js';
import { type DeployedUse, schemaOf } from './drift.js';
import { evidence, readerVerdict } from './verdicts.js';

type FieldType = Omit<FieldDescription, 'path'>;

/** One version that the writer sends, beside the reader's declaration that comes nearest to it. */
export interface Seam {
  written: string;
  read: string;
  writerReportedAt: number | undefined;
  readerReportedAt: number | undefined;
  compatible: boolean;
  mismatch: string | null;
  witness: unknown;
  fields: { path: string; written: FieldType | undefined; read: FieldType | undefined; matches: boolean }[];
}

interface Side extends DeployedUse {
  schema: JsonSchema;
  reportedAtMs?: number;
}

export class CompareSeam extends Query<Seam[]> {
  constructor(
    readonly caller: Caller,
    readonly between: { writer: string; reader: string },
  ) {
    super();
  }
}

@QueryHandler(CompareSeam)
export class CompareSeamHandler implements IQueryHandler<CompareSeam> {
  constructor(private readonly log: EventLog) {}

  async execute({ caller, between }: CompareSeam): Promise<Seam[]> {
    const registry = await this.log.registry(caller.namespace);
    const access = Access.of(caller, registry);
    access.require('observe');
    const [writer, reader] = [requireAgent(registry, between.writer), requireAgent(registry, between.reader)];
    if (!access.covers(writer.team)) access.requireTeam(reader.team, `the seam from ${writer.name} to ${reader.name}`);

    const reported = await readDeployments(this.log.database, registry, [writer, reader]);
    const readings = running(reader, 'READS', reported.get(reader.name) ?? [], registry);
    return running(writer, 'SENDS', reported.get(writer.name) ?? [], registry).flatMap((written) => {
      const candidates = readings.filter(({ contract }) => contractName(contract) === contractName(written.contract));
      const nearest =
        candidates.find(({ contract }) => contract === written.contract) ??
        candidates.find(
          ({ schema, fields }) => readerVerdict(written.schema, schema, fields).verdict === 'compatible',
        ) ??
        candidates.at(-1);
      return nearest ? compare(written, nearest) : [];
    });
  }
}

function requireAgent(registry: Registry, name: string): Agent {
  const agent = registry.get(agents, { name });
  if (!agent) throw new SpineError('NOT_FOUND', `No agent is named ${quote(name)}.`);
  return agent;
}

/** What the agent's code reported, and for the contracts that it has not reported, what is registered. */
function running(
  agent: Agent,
  side: DeployedUse['side'],
  reported: readonly ReportedUse[],
  registry: Registry,
): Side[] {
  const deployed = reported.filter((use) => use.side === side);
  const names = new Set(deployed.map(({ contract }) => contractName(contract)));
  const assumed = registeredUses(agent, registry).filter(
    (use) => use.side === side && !names.has(contractName(use.contract)),
  );
  return [...deployed, ...assumed].flatMap((use) => {
    const schema = schemaOf(use, registry);
    return schema === undefined ? [] : { ...use, schema };
  });
}

function compare(written: Side, read: Side): Seam {
  const verdict = readerVerdict(written.schema, read.schema, read.fields);
  const topOf = (path: string): string => path.split('/', 2).join('/');
  const picked = read.fields && new Set(read.fields.map((field) => pointer([field])));
  const writtenFields = new Map(describeFields(written.schema).map((field) => [field.path, field]));
  const readFields = new Map(
    describeFields(read.schema)
      .filter(({ path }) => picked?.has(topOf(path)) ?? true)
      .map((field) => [field.path, field]),
  );

  // One witness shows one fault. Checking each top-level field alone finds a fault in each that has any.
  const tops = verdict.verdict === 'compatible' ? [] : [...readFields.keys()].filter((path) => path === topOf(path));
  const faults = tops.flatMap((top) => {
    const alone = readerVerdict(written.schema, read.schema, [
      top.slice(1).replaceAll('~1', '/').replaceAll('~0', '~'),
    ]);
    if (alone.verdict === 'compatible') return [];
    const at = alone.verdict === 'breaking' ? alone.path.replace(/\/\d+(?=\/|$)/g, '/*') : top;
    return readFields.has(at) ? at : top;
  });

  // A nested field follows its parent, whichever side has it.
  const paths = [...new Set([...writtenFields.keys(), ...readFields.keys()])];
  const order = [...new Set(paths.map(topOf))];
  return {
    written: written.contract,
    read: read.contract,
    writerReportedAt: written.reportedAtMs,
    readerReportedAt: read.reportedAtMs,
    compatible: verdict.verdict === 'compatible',
    mismatch: verdict.verdict === 'compatible' ? null : evidence(verdict),
    witness: verdict.verdict === 'breaking' ? verdict.witness : null,
    fields: paths
      .sort((a, b) => order.indexOf(topOf(a)) - order.indexOf(topOf(b)))
      .map((path) => ({
        path,
        written: writtenFields.get(path),
        read: readFields.get(path),
        matches: !faults.includes(path),
      })),
  };
}
