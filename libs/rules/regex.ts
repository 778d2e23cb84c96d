import { RE2JS } from '@bufbuild/re2';
import { printable } from '#protocol';
import { Mistake } from './rule-error.js';
import type { Steps } from './steps.js';

type Program = ReturnType<RE2JS['re2']>['prog'];
type Instruction = ReturnType<Program['getInst']>;
type Opcodes = Record<'ALT' | 'ALT_MATCH' | 'CAPTURE' | 'NOP' | 'EMPTY_WIDTH' | 'MATCH' | 'FAIL', number>;

const MAX_PATTERN_LENGTH = 512;
const MAX_INSTRUCTIONS = 5000;
const IGNORES_CASE = /\(\?[a-zA-Z]*i/;
const RANGE_END = /-(?=\\x\{([\da-f]+)\}|([^]))/giu;
const FOLD_CASE = 1;
const ASCII = 128;

// RE2's flags for what holds between two characters.
const LINE_START = 1;
const LINE_END = 2;
const TEXT_START = 4;
const TEXT_END = 8;
const WORD_EDGE = 16;
const NO_WORD_EDGE = 32;
const NONE = -1;
const NEWLINE = 10;

/**
 * Runs the program that RE2 compiles, all threads in step, and pays for each instruction. RE2's own matcher cannot be
 * metered: a character costs it nanoseconds or milliseconds, by the pattern and by what it has cached.
 */
export class Regex {
  private readonly instructions: readonly Instruction[];
  private readonly start: number;
  private readonly isAnchored: boolean;
  private readonly opcodes: Opcodes;

  /** Throws a Mistake. `steps` is shared by the patterns of one rule. */
  constructor(pattern: string, at: number, steps: Steps) {
    if (pattern.length > MAX_PATTERN_LENGTH)
      throw new Mistake(at, `The pattern is longer than ${MAX_PATTERN_LENGTH} characters`);
    steps.at = at;
    steps.spend(priceOfClasses(pattern));
    let program: Program;
    try {
      program = RE2JS.compile(pattern).re2().prog;
    } catch (error) {
      const reason = (error as Error).message.replace('error parsing regexp: ', '');
      throw new Mistake(at, 'Invalid pattern', printable(reason.slice(0, 100)));
    }
    if (program.numInst() > MAX_INSTRUCTIONS) throw new Mistake(at, 'The pattern repeats too much');
    steps.spend(50 * program.numInst());
    this.instructions = Array.from({ length: program.numInst() }, (_, index) => program.getInst(index));
    this.start = program.start;
    this.isAnchored = (program.startCond() & TEXT_START) !== 0;
    // The package exports the class of an instruction only through its instances.
    this.opcodes = program.getInst(0).constructor as unknown as Opcodes;
  }

  test(text: string, steps: Steps): boolean {
    const { instructions, start, isAnchored } = this;
    const { ALT, ALT_MATCH, CAPTURE, NOP, EMPTY_WIDTH, MATCH, FAIL } = this.opcodes;
    steps.spend(16 + instructions.length / 2);
    const visitedAt = instructions.map(() => NONE);
    let [threads, next]: [number[], number[]] = [[], []];
    for (let at = 0, previous = NONE; ;) {
      const char = at < text.length ? (text.codePointAt(at) ?? NONE) : NONE;
      if (at === 0 || !isAnchored) threads.push(start);
      let visits = 0;
      for (let index = threads.pop(); index !== undefined; index = threads.pop()) {
        const instruction = instructions[index];
        if (!instruction || visitedAt[index] === at) continue;
        visitedAt[index] = at;
        visits++;
        const { op, out, arg, runes } = instruction;
        if (op === MATCH) {
          steps.spend(visits);
          return true;
        }
        if (op === ALT || op === ALT_MATCH) threads.push(out, arg);
        else if (op === CAPTURE || op === NOP) threads.push(out);
        else if (op === EMPTY_WIDTH) {
          if ((arg & ~between(previous, char)) === 0) threads.push(out);
        } else if (op !== FAIL && char !== NONE) {
          // Beyond ASCII, ignoring case is a search through Unicode's tables.
          if (arg & FOLD_CASE && (char >= ASCII || (runes[0] ?? 0) >= ASCII)) visits += 16;
          if (instruction.matchRune(char)) next.push(out);
        }
      }
      steps.spend(visits);
      if (char === NONE || (isAnchored && next.length === 0)) return false;
      const spent = threads;
      threads = next;
      next = spent;
      previous = char;
      at += char > 0xffff ? 2 : 1;
    }
  }
}

/** An upper bound on RE2's work for character classes. To ignore case, it visits each character of a range. */
function priceOfClasses(pattern: string): number {
  const named = pattern.split(/\\p/i).length - 1;
  if (!IGNORES_CASE.test(pattern)) return 20_000 * named;
  const ends = [...pattern.matchAll(RANGE_END)].map(([, hex, char]) =>
    hex ? parseInt(hex, 16) : (char?.codePointAt(0) ?? 0),
  );
  return 50_000 * named + 8 * ends.reduce((sum, end) => sum + Math.min(end, 0x1ffff), 0);
}

function between(before: number, after: number): number {
  const starts = before === NONE ? TEXT_START | LINE_START : before === NEWLINE ? LINE_START : 0;
  const ends = after === NONE ? TEXT_END | LINE_END : after === NEWLINE ? LINE_END : 0;
  return starts | ends | (isWord(before) === isWord(after) ? NO_WORD_EDGE : WORD_EDGE);
}

function isWord(char: number): boolean {
  return (char >= 48 && char <= 57) || (char >= 65 && char <= 90) || (char >= 97 && char <= 122) || char === 95;
}
