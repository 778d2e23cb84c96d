// Context by reference: versioned records, the three layers of memory, and what each message rests on.
import type { Capability } from '#log';
import { Hooks, type SettleHook } from '#messaging';
import { AnswerProposalHandler } from './answer-proposal.js';
import * as events from './events.js';
import { FindVersionsHandler } from './find-records.js';
import { freshInputs } from './freshness.js';
import { partsProjection, PartSweeper, UploadPartHandler } from './parts.js';
import { ReadRecordHandler, ReportReadHandler } from './read-record.js';
import { readsProjection } from './reads.js';
import { RecallHandler } from './recall.js';
import { recordsProjection } from './records.js';
import { RecordsResolver } from './resolver.js';
import { typeDefs } from './schema.js';
import { ShareRecordHandler } from './share-record.js';
import { restOnSources } from './sources.js';
import { textIndexProjection } from './text-index.js';
import { WriteRecordHandler, writeWithAck } from './write-record.js';

export {
  memoryConfirmed,
  memoryProposed,
  memoryRejected,
  type NewVersion,
  recordShared,
  recordSuperseded,
  recordWritten,
} from './events.js';
export { outsideReadsAt, type OutsideReadView } from './outside-view.js';
export { attemptsWithAny, inputsOf, readersOfSource } from './reads.js';
export { records as recordRows, versions, type VersionText } from './records.js';
export { hashOfName } from './text-index.js';
export { VersionReader, type VersionView } from './version-view.js';
export { PartSweeper };

/** An effect cannot be taken back, so what it rests on is checked before it, and not only at the ack. */
const actOnFreshInputs: SettleHook = { acting: (delivery, decision) => void freshInputs(decision, delivery) };

export const recordHooks = new Hooks([restOnSources], [], [writeWithAck, actOnFreshInputs]);

export const records: Capability = {
  events: Object.values(events),
  projections: [recordsProjection, textIndexProjection, readsProjection, partsProjection],
  typeDefs,
  providers: [
    RecordsResolver,
    FindVersionsHandler,
    WriteRecordHandler,
    UploadPartHandler,
    ReadRecordHandler,
    ReportReadHandler,
    RecallHandler,
    AnswerProposalHandler,
    ShareRecordHandler,
    PartSweeper,
  ],
};
