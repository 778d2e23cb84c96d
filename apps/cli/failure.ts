import { debuglog } from 'node:util';
import { CommanderError } from 'commander';
import { causeOf, type ErrorCode, type ErrorDetails, SpineError } from '#protocol';
import { printError, printJson } from './output.js';

export const EXIT = { success: 0, refused: 1, wrongCall: 2 } as const;

/** Stack traces are for whoever asks for them, with NODE_DEBUG=spine. */
const debug = debuglog('spine');

/** A mistake in how the command was called: an argument, a flag or a setting. */
export class WrongCall extends Error {}

/** A refusal with several causes. People get a line for each, and scripts get `details`. */
export class ItemisedRefusal extends SpineError {
  static readonly INDENT = '  ';

  constructor(
    code: ErrorCode,
    message: string,
    details: ErrorDetails,
    readonly items: readonly string[],
  ) {
    super(code, message, details);
  }
}

/** Runs a step that can fail only through what the caller typed or set. */
export function checkingCall<T>(step: () => T): T {
  try {
    return step();
  } catch (error) {
    throw new WrongCall(causeOf(error), { cause: error });
  }
}

/** For a part of an answer that some keys are not given. */
export async function unlessRefused<T>(request: Promise<T>, code: ErrorCode): Promise<T | null> {
  try {
    return await request;
  } catch (error) {
    if (error instanceof SpineError && error.code === code) return null;
    throw error;
  }
}

interface Failure {
  code: string;
  message: string;
  retryable: boolean;
  details: ErrorDetails;
}

/** Says what went wrong, with no stack trace, and returns the exit code. */
export function reportFailure(error: unknown, { json }: { json: boolean }): number {
  // Commander throws after it has printed help or the version, too.
  if (error instanceof CommanderError && (error.exitCode === 0 || error.code === 'commander.help')) {
    return error.exitCode === 0 ? EXIT.success : EXIT.wrongCall;
  }
  debug('%O', error);
  const failure = failureOf(error);
  if (json) printJson({ error: failure });
  else printError(error instanceof SpineError ? describeRefusal(error) : [failure.message]);
  return failure.code === 'WRONG_CALL' ? EXIT.wrongCall : EXIT.refused;
}

function describeRefusal(refusal: SpineError): string[] {
  const items = refusal instanceof ItemisedRefusal ? refusal.items : [];
  return [`${refusal.code}: ${refusal.message}`, ...items.map((item) => item && ItemisedRefusal.INDENT + item)];
}

function failureOf(error: unknown): Failure {
  if (error instanceof SpineError) {
    const { code, message, retryable, details } = error;
    return { code, message, retryable, details };
  }
  const isWrongCall = error instanceof WrongCall || error instanceof CommanderError;
  const message = error instanceof CommanderError ? asSentence(error.message) : causeOf(error);
  return { code: isWrongCall ? 'WRONG_CALL' : 'FAILED', message, retryable: false, details: {} };
}

/** Commander writes "error: unknown option '--prot'", with any suggestion on a second line. */
function asSentence(message: string): string {
  return message
    .replace('command-argument value', 'the value')
    .replace(/^error: (.)/, (_, first: string) => first.toUpperCase())
    .replace('\n(', ' (');
}
