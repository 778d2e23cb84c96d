/** Why a delivery became a dead letter. */
export const DEAD_REASONS = [
  'NO_READER',
  'ATTEMPTS_EXHAUSTED',
  'REJECTED',
  'DEADLINE_PASSED',
  'DENIED',
  'APPROVAL_EXPIRED',
  'ERASED',
  'READER_RETIRED',
  'INCOMPATIBLE',
  'KEY_REVOKED',
  'RESTRICTED',
  'VERDICT_FAILED',
] as const;
