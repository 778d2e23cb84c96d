import { describe, expect, test } from 'vitest';
import { compileRule, RuleError } from './index.js';

const verdict = (expression: string, json = '{}') =>
  compileRule(expression, { p: true }).evaluate({ p: JSON.parse(json) });

function holds(json: string, expressions: string[]): void {
  test.each(expressions)('%s', (expression) => {
    expect(verdict(expression, json)).toBe(true);
    expect(verdict(`!(${expression}\n)`, json)).toBe(false);
  });
}

describe.each(['3', '3.0'])('a JSON number written %s', (n) => {
  holds(`{"n": ${n}, "xs": [5, 6, 7, 8], "text": "abcd"}`, [
    'p.n * 2 > 5 && p.n >= 0.5 && p.n + 1.5 == 4.5 && -p.n < 0',
    'size([1, 2, 3]) == p.n && p.n == 3u && p.n in [3.0]',
    'p.xs[p.n] == 8 && p.text.charAt(p.n) == "d" && {3: "x"}[p.n] == "x"',
    'p.n / 2 == 1.5 && 7 / 2 == 3.5 && int(p.n / 2) == 1 && p.n % 2 == 1',
    'string(p.n) == "3" && "%d %.1f %s".format([p.n, p.n, p.n]) == "3 3.0 3"',
    'type(p.n) == double && double("3") == p.n && int("-3") == -p.n',
  ]);
});

describe('any name and any string is ordinary data', () => {
  holds(
    '{"__proto__": {"a": 1}, "o": {"constructor": 2, "$typeName": "google.protobuf.Value"}, "none": null, "s": "a\\ud800😀"}',
    [
      'p.__proto__.a == 1 && !has(p.a) && !has(p.constructor) && !("toString" in p)',
      'p.o.constructor == 2 && p.o["$typeName"].endsWith("Value") && size(p.o) == 2',
      'p.o == {"$typeName": "google.protobuf.Value", "constructor": 2}',
      'has(p.none) && p.none == null && "none" in p && p["none"] == null && p.s != null',
      'size(p.s) == 3 && p.s.charAt(2) == "😀" && p.s.matches("^a..$") && p.s == p.s.substring(0, 2) + "😀"',
    ],
  );
});

describe('macros and lists', () => {
  holds('{"xs": [1, 2, 2, 3], "os": [{"a": 1, "b": 2}, {"b": 2, "a": 1}, {}], "m": {"x": 1, "y": 2}}', [
    'p.xs.all(x, x > 0) && p.xs.exists(x, x == 2) && !p.xs.exists_one(x, x == 2) && p.xs.exists_one(x, x == 3)',
    'p.xs.filter(x, x > 1) == [2, 2, 3] && p.xs.map(x, x > 2, x * 2) == [6] && p.xs.map(x, x > 1 ? 1 : 0).sum() == 3',
    'p.m.all(k, p.m[k] > 0) && p.m.map(k, k) == ["x", "y"]',
    'p.xs.all(p, [9].all(q, q > p) && p < 4) && size(p.xs) == 4',
    'p.xs.distinct() == [1, 2, 3] && size(p.os.distinct()) == 2 && [].sum() == 0',
    'size([1, "1", [1], ["1"], [[1]], null, "null", ["a,b"], ["a", "b"]].distinct()) == 9',
    'p.os.exists(o, o.c == 1 || size(o) == 0) && !p.os.all(o, o.c == 1 && size(o) > 0)',
    '(p.absent || true) && !(p.absent && false) && [0, 1].exists(x, 1 / x == 1)',
    'p.xs.size( ) == 4 // a comment on the last line',
  ]);
});

describe('strings', () => {
  holds('{}', [
    '"a,b,c".split(",", 2) == ["a", "b,c"] && "a,".split(",") == ["a", ""] && "a😀".split("") == ["a", "😀"]',
    '"aaa".replace("a", "$&", 2) == "$&$&a" && "ab".replace("", "-") == "-a-b-" && "ab".replace("", "-", 2) == "-a-b"',
    '"😀ab😀ab".indexOf("b") == 2 && "😀ab😀ab".indexOf("b", 3) == 5 && "😀ab😀ab".lastIndexOf("a") == 4',
    '" \\tÉa\\n".trim().upperAscii() == "ÉA" && "ÉA".lowerAscii() == "Éa" && ["a", "b"].join("-") == "a-b"',
    'strings.quote("a\\"") == r\'"a\\""\' && "\\uffff" < "😀" && string(b"a" + bytes("é")) == "aé"',
    '"a  // (b".contains("  // (") && size("""a\n  b""") == 5',
  ]);
});

describe('times', () => {
  holds('{"at": "2030-03-31T02:30:00.25+02:00"}', [
    'timestamp(p.at) - timestamp("2030-03-31T00:00:00Z") == duration("30m0.25s")',
    'string(timestamp(p.at) + duration("24h")) == "2030-04-01T00:30:00.25Z" && string(duration("-1.5s")) == "-1.5s"',
    'timestamp(p.at).getHours() == 0 && timestamp(p.at).getHours("Asia/Kolkata") == 6 && timestamp(p.at).getDate("-01:00") == 30',
    'timestamp(p.at).getDayOfYear() == 89 && timestamp(60) < timestamp(p.at) && int(timestamp(-1)) == -1',
  ]);
});

test.each([
  ['p.secret.x', 'Expected a map with the field "x" but found a string at column 10.'],
  ['p.note == ""', 'The field "note" is absent at column 3 (test for it with has()).'],
  ['1 / p.zero > 1', 'Division by zero at column 3.'],
  ['1 % p.zero > 1', 'Division by zero at column 3.'],
  ['p.zero', 'Expected a bool but found a number at column 3.'],
  ['p.secret > 1', 'Cannot apply ">" to a string and a number at column 10.'],
  ['p[p.secret]', 'The key is absent at column 2 (test for it with "in").'],
  ['[true][p.zero + 0.5]', 'The index is not a whole number at column 7.'],
  ['[true][p.zero - 1]', 'The index is outside the list at column 7.'],
  ['int(p.secret) > 1', 'The text is not such a number at column 1.'],
  ['1e308 * 10 > 1', 'The number is too large at column 7.'],
  ['[0, 1].all(x, 1 / x == 1)', 'Division by zero at column 17.'],
])('%s has no verdict, and the error quotes no data', (expression, message) => {
  expect(() => verdict(expression, '{"zero": 0, "secret": "hunter2"}')).toThrow(new RuleError(message));
});

test('a variable without a value fails only the rules that read it', () => {
  const rule = compileRule('a || constructor', { a: true, constructor: true });
  expect(rule.evaluate({ a: true })).toBe(true);
  expect(() => rule.evaluate({ a: false })).toThrow('The variable "constructor" has no value');
});

describe('work', () => {
  const p = { xs: Array.from({ length: 100_000 }, (_, n) => n), text: 'a'.repeat(1 << 20) };
  const run = (expression: string) => compileRule(expression, { p: true }).evaluate({ p });

  test.each([
    'p.xs.all(a, p.xs.all(b, a + b >= 0))',
    'p.xs.all(a, a in p.xs)',
    'p.xs.all(a, p.xs == p.xs)',
    'p.xs.all(a, size(p.text) > 0)',
    'p.xs.all(a, !p.text.contains("b"))',
    'p.xs.all(a, p.xs.exists(b, b.absent)) || true',
    'p.text.replace("a", p.text) == ""',
    'p.text.lastIndexOf(p.text.substring(9000) + "b") > 0',
    'p.text.matches("(a?){500}b")',
    `[[1]]${'.map(x, [x, x])'.repeat(40)}.distinct() == []`,
    `["ab"]${'.map(x, x + x)'.repeat(40)} == []`,
  ])('%s runs out of steps', (expression) => {
    expect(() => run(expression)).toThrow('passed its limit of 2,000,000 steps');
  });

  test.each([
    'p.xs.all(x, x >= 0)',
    'p.xs.map(x, x).sum() > 0',
    'size(p.xs.distinct()) == 100000',
    '!p.text.contains("password") && !p.text.matches("password")',
    '!(p.text.substring(0, 5000) + "!").matches("^(a+)+$")',
  ])('%s fits, again and again', (expression) => {
    const rule = compileRule(expression, { p: true });
    expect([1, 2, 3].map(() => rule.evaluate({ p }))).toEqual([true, true, true]);
  });

  test('each of 400 steps can be looked for among 400 results', () => {
    const steps = Array.from({ length: 400 }, (_, n) => ({ id: `step-${n}` }));
    expect(verdict('p.all(s, p.exists(r, r.id == s.id))', JSON.stringify(steps))).toBe(true);
  });

  test('reading one field touches no other', () => {
    const payload = {
      n: 1,
      get rest() {
        throw new Error('touched');
      },
    };
    expect(compileRule('p.n == 1', { p: true }).evaluate({ p: payload })).toBe(true);
  });

  test('data nested deeper than the stack gives a RuleError', () => {
    const deep = '['.repeat(50_000) + ']'.repeat(50_000);
    for (const rule of ['p == p', 'size(p.distinct()) > 0']) expect(() => verdict(rule, deep)).toThrow(RuleError);
  });
});
