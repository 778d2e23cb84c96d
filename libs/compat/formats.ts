import { Pattern } from './pattern.js';

export interface Format {
  readonly name: string;
  readonly pattern: Pattern;
  readonly example: string;
  /** Kept out of the pattern, where counting would multiply the states. */
  readonly maxLength: number;
}

// Each format is a regular expression, so that the checker can reason about it as it does about a pattern.
const { raw } = String;

// RFC 3339, without leap seconds, which neither JavaScript nor Python can parse.
const LEAP_YEAR = raw`(?:\d\d(?:0[48]|[2468][048]|[13579][26])|(?:[02468][048]|[13579][26])00)`;
const MONTH_DAY = raw`(?:(?:0[1-9]|1[0-2])-(?:0[1-9]|1\d|2[0-8])|(?:0[13-9]|1[0-2])-(?:29|30)|(?:0[13578]|1[02])-31)`;
const DATE = raw`(?:\d{4}-${MONTH_DAY}|${LEAP_YEAR}-02-29)`;
const HOUR_MINUTE = raw`(?:[01]\d|2[0-3]):[0-5]\d`;
const TIME = raw`${HOUR_MINUTE}:[0-5]\d(?:\.\d+)?(?:[Zz]|[+-]${HOUR_MINUTE})`;

// ISO 8601 rather than RFC 3339: zod and pydantic write fractions of a second and skip units.
const DURATION_TIME = raw`T(?=\d)(?:\d+H)?(?:\d+M)?(?:\d+(?:[.,]\d+)?S)?`;
const DURATION = raw`P(?:\d+W|(?=[\dT])(?:\d+Y)?(?:\d+M)?(?:\d+D)?(?:${DURATION_TIME})?)`;

// RFC 3986 and RFC 3987.
const HEX = '[0-9A-Fa-f]';
const OCTET = raw`(?:25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)`;
const IPV4 = raw`${OCTET}(?:\.${OCTET}){3}`;
const GROUP = `${HEX}{1,4}`;
const groupsUpTo = (count: number): string => (count === 0 ? '' : `(?:${GROUP}(?::${GROUP}){0,${count - 1}})?`);
const IPV6_HEADS = [0, 1, 2, 3, 4, 5].map((before) => `${groupsUpTo(before)}::(?:${GROUP}:){${5 - before}}`);
const IPV6_LONG = `(?:(?:${GROUP}:){6}|${IPV6_HEADS.join('|')})(?:${GROUP}:${GROUP}|${IPV4})`;
const IPV6 = `(?:${IPV6_LONG}|${groupsUpTo(6)}::${GROUP}|${groupsUpTo(7)}::)`;
const INTERNATIONAL = raw`\u{a0}-\u{d7ff}\u{f900}-\u{fdcf}\u{fdf0}-\u{ffef}\u{10000}-\u{efffd}`;

function resource(letters: string, { relative }: { relative: boolean }): string {
  const char = (more: string): string => raw`(?:[\w.~!$&'()*+,;=${letters}${more}-]|%${HEX}{2})`;
  const host = raw`(?:\[(?:${IPV6}|[Vv]${HEX}+\.[\w.~!$&'()*+,;=:-]+)\]|${char('')}*)`;
  const segments = `(?:/${char(':@/')}*)?`;
  const authority = raw`//(?:${char(':')}*@)?${host}(?::\d*)?`;
  const scheme = '[A-Za-z][A-Za-z0-9+.-]*:';
  const path = relative
    ? `(?:(?:${scheme})?(?:${authority}|(?!//))|${scheme}${char(':@')}+|${char('@')}+)`
    : `${scheme}(?:${authority}|(?!//)|${char(':@')}+)`;
  return raw`${path}${segments}(?:\?${char(':@/?')}*)?(?:#${char(':@/?')}*)?`;
}

// RFC 1123 and RFC 5321.
const LABEL = '[A-Za-z0-9](?:[A-Za-z0-9-]{0,61}[A-Za-z0-9])?';
const SUBDOMAIN = '[A-Za-z0-9](?:[A-Za-z0-9-]*[A-Za-z0-9])?';
const ATOM = raw`[\w!#$%&'*+/=?^\x60{|}~-]+`;
const MAILBOX = raw`(?:${ATOM}(?:\.${ATOM})*|"(?:[ !#-\[\]-~]|\\[ -~])*")`;
const EMAIL = raw`${MAILBOX}@(?:${SUBDOMAIN}(?:\.${SUBDOMAIN})*|\[(?:${IPV4}|[Ii][Pp][Vv]6:${IPV6})\])`;

// RFC 6901 and RFC 6570.
const POINTER = '(?:/(?:[^~]|~[01])*)?';
const NAME_CHAR = raw`(?:\w|%${HEX}{2})`;
const VARIABLE = raw`${NAME_CHAR}(?:\.?${NAME_CHAR})*(?::[1-9]\d{0,3}|\*)?`;
const TEMPLATE = raw`(?:[^\x00-\x20\x7f"%<>\\^\x60{|}]|%${HEX}{2}|\{[+#./;?&=,!@|]?${VARIABLE}(?:,${VARIABLE})*\})*`;

type Grammar = readonly [source: string, example: string, maxLength?: number];

const GRAMMARS = new Map<string, Grammar>([
  ['date', [DATE, '2030-01-31']],
  ['time', [TIME, '09:30:00Z']],
  ['date-time', [`${DATE}[Tt]${TIME}`, '2030-01-31T09:30:00Z']],
  ['duration', [DURATION, 'P1DT12H']],
  ['email', [EMAIL, 'name@example.com']],
  ['hostname', [raw`${LABEL}(?:\.${LABEL})*`, 'example.com', 253]],
  ['ipv4', [IPV4, '192.0.2.1']],
  ['ipv6', [IPV6, '2001:db8::1']],
  ['uri', [resource('', { relative: false }), 'https://example.com/a']],
  ['uri-reference', [resource('', { relative: true }), '/a']],
  ['iri', [resource(INTERNATIONAL, { relative: false }), 'https://example.com/a']],
  ['iri-reference', [resource(INTERNATIONAL, { relative: true }), '/a']],
  ['uri-template', [TEMPLATE, '/claims/{id}']],
  ['uuid', [`${HEX}{8}(?:-${HEX}{4}){3}-${HEX}{12}`, '3f2b8c1e-7a4d-4e6b-9c0a-5d1e2f3a4b5c']],
  // pydantic has a format for each version.
  ...[1, 3, 4, 5, 6, 7, 8].map((version): [string, Grammar] => [
    `uuid${version}`,
    [
      `${HEX}{8}-${HEX}{4}-${version}${HEX}{3}-[89ABab]${HEX}{3}-${HEX}{12}`,
      `3f2b8c1e-7a4d-${version}e6b-9c0a-5d1e2f3a4b5c`,
    ],
  ]),
  ['json-pointer', [POINTER, '/a/0']],
  ['relative-json-pointer', [raw`(?:0|[1-9]\d*)(?:[+-][1-9]\d*)?(?:#|${POINTER})`, '1/a']],
]);

export const ASSERTED_FORMATS: readonly string[] = [...GRAMMARS.keys()];

/** Formats that promise no check: hints from OpenAPI and pydantic, and zod's labels for patterns that it also emits. */
export const HINT_FORMATS: ReadonlySet<string> = new Set(
  'binary password path int32 int64 float double starts_with ends_with includes'.split(' '),
);

const compiled = new Map<string, Format>();

export function assertedFormat(name: string): Format | undefined {
  const grammar = GRAMMARS.get(name);
  if (grammar && !compiled.has(name)) {
    const [source, example, maxLength = Infinity] = grammar;
    compiled.set(name, { name, pattern: new Pattern(`^(?:${source})$`), example, maxLength });
  }
  return compiled.get(name);
}
