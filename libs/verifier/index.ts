// What it takes to check a log with no hub: its tree, proofs, checkpoints, and the format of an export. No I/O.
export { type Checkpoint, FIRST_EPOCH, parseCheckpoint, signCheckpoint, type SignedCheckpoint } from './checkpoint.js';
export { type EntryLine, formatLine, heading, type Line, parseLine } from './export-format.js';
export { describeFinding } from './findings.js';
export { signHandover } from './handover.js';
export { fingerprintOf, Frontier, leafHash, rootOver, type TreeHead } from './merkle.js';
export { formatVerifierKey, isSignedBy, parseVerifierKey, type VerifierKey } from './note.js';
export { consistencySpans, inclusionSpans, provesConsistency, provesInclusion, type Span } from './proofs.js';
export { type Trust, type Verdict, Verification } from './verification.js';
