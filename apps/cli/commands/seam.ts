import type { Command } from 'commander';
import { nameSchema, SpineError } from '#protocol';
import { matching } from '../arguments.js';
import { EXIT } from '../failure.js';
import { hubClient } from '../hub-client.js';
import { report } from '../report.js';
import { screenWidth, wrap } from '../screen.js';
import { table } from '../table.js';

const SEAM = `query ($writer: String!, $reader: String!) {
  seam(writer: $writer, reader: $reader) {
    written read writerReportedAt readerReportedAt compatible mismatch witness
    fields { path written { type required } read { type required } matches }
  }
}`;

interface FieldType {
  type: string;
  required: boolean;
}

interface Field {
  path: string;
  written: FieldType | null;
  read: FieldType | null;
  matches: boolean;
}

interface Seam {
  written: string;
  read: string;
  writerReportedAt: string | null;
  readerReportedAt: string | null;
  compatible: boolean;
  mismatch: string | null;
  fields: Field[];
}

export function seam(program: Command): void {
  program
    .command('seam')
    .summary('compare what one agent writes with what another reads')
    .description('Shows the fields that one agent writes beside those that another reads, and exits 1 on a mismatch.')
    .argument('<writer>', 'the agent that sends', matching(nameSchema))
    .argument('<reader>', 'the agent that reads', matching(nameSchema))
    .action(run);
}

async function run(writer: string, reader: string, _: object, command: Command): Promise<void> {
  const client = hubClient(command);
  const between = async (from: string, to: string): Promise<Seam[]> =>
    (await client.request<{ seam: Seam[] }>(SEAM, { writer: from, reader: to })).seam;

  const seams = await between(writer, reader);
  if (seams.length === 0) {
    const isReversed = (await between(reader, writer)).length > 0;
    const hint = isReversed ? ` It is the other way round: try spine seam ${reader} ${writer}` : '';
    throw new SpineError('NOT_FOUND', `${writer} sends no contract that ${reader} reads.${hint}`);
  }
  report(command, seams, () => seams.flatMap((one) => ['', ...describe(one, writer, reader)]).slice(1));
  if (seams.some(({ compatible }) => !compatible)) process.exitCode = EXIT.refused;
}

function describe(one: Seam, writer: string, reader: string): string[] {
  const rows = table(one.fields, {
    field: ({ path }) => path || '(the whole payload)',
    written: ({ written }) => describeType(written),
    read: ({ read }) => describeType(read),
    note: (field) => noteOn(field, writer),
  });
  return [
    `${writer} writes ${one.written}, ${sourceOf(one.writerReportedAt)}.`,
    `${reader} reads ${one.read}, ${sourceOf(one.readerReportedAt)}.`,
    '',
    ...(one.fields.length === 0 ? [] : [...rows, '']),
    ...(one.mismatch === null
      ? [`${reader} can read all that ${writer} may write.`]
      : wrap('Mismatch: ', one.mismatch, screenWidth())),
  ];
}

function sourceOf(reportedAt: string | null): string {
  return reportedAt ? `as its deployed code reported at ${reportedAt}` : 'as registered: its code has not reported';
}

function describeType(field: FieldType | null): string | null {
  return field && `${field.type}, ${field.required ? 'required' : 'optional'}`;
}

function noteOn({ written, read, matches }: Field, writer: string): string {
  const notes = [...(matches ? [] : ['MISMATCH']), ...(read && !written ? [`${writer} never writes it`] : [])];
  return notes.join(': ');
}
