import { createHash } from 'node:crypto';
import { contractRef } from '#protocol';

const MAX_LENGTH = 80;

/** ASCII only, since languages disagree on which other letters an identifier may have, and on which are the same. */
export function pascalCase(text: string): string {
  const words =
    text
      .normalize('NFKD')
      .replace(/\p{M}/gu, '')
      .match(/[A-Za-z0-9]+/g) ?? [];
  return words
    .map((word) => word.charAt(0).toUpperCase() + word.slice(1))
    .join('')
    .slice(0, MAX_LENGTH);
}

/** Hands out each name once. */
export class Names {
  private readonly taken: Set<string>;

  constructor(reserved: Iterable<string> = []) {
    this.taken = new Set(reserved);
  }

  take(wanted: string): string {
    let name = wanted;
    for (let count = 2; this.taken.has(name); count++) name = `${wanted.replace(/_$/, '')}_${count}`;
    this.taken.add(name);
    return name;
  }
}

interface Version {
  readonly name: string;
  readonly version: number;
}

/**
 * Where contracts would share a name, none gets it. Code that uses the name then stops compiling, rather than coming to
 * mean the other contract.
 */
export function typeName(contract: Version, all: readonly Version[]): string {
  const name = plainName(contract);
  const isShared = all.some(
    (other) => other.version === contract.version && other.name !== contract.name && plainName(other) === name,
  );
  return isShared ? `${name}_${createHash('sha256').update(contractRef(contract)).digest('hex').slice(0, 6)}` : name;
}

function plainName({ name, version }: Version): string {
  return `${pascalCase(name).replace(/^\d/, 'Contract$&')}V${version}`;
}
