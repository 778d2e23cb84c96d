import { RE2JS } from '@bufbuild/re2';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compileSchema, type JsonSchema } from '#compat';
import { FUNCTION_NAMES, overloadsOf } from './functions.js';
import { compileRule, RuleError } from './index.js';

const seed = 20_261_225;
const pick = (words: string) => fc.constantFrom(...words.split(' '));

const calls = FUNCTION_NAMES.filter((name) => /^\.?[a-z]/.test(name)).flatMap((name) => overloadsOf(name, false));
const { expression } = fc.letrec<{ expression: string }>((tie) => {
  const part = tie('expression');
  const forms = pick(
    '#.a #[#] [#,#] {#:#} has(#.a) !# -# (#?#:#) #.all(p,#) #.exists(p,#) #.map(p,#) #.filter(p,#) #.matches("a.")',
  );
  const operators = pick('+ - * / % == != < >= && || in').map((operator) => `(# ${operator} #)`);
  const functions = fc.constantFrom(...calls).map(({ name, parameters }) => {
    const holes = parameters.map(() => '#');
    return name.startsWith('.') ? `(#)${name}(${holes.slice(1).join()})` : `${name}(${holes.join()})`;
  });
  const filled = fc
    .tuple(fc.oneof(forms, operators, functions), fc.array(part, { minLength: 4, maxLength: 4 }))
    .map(([form, parts]) => form.replaceAll('#', () => parts.pop()!));
  const leaves = pick(
    'p p p q q q 0 -1 2.5 1e308 "" "%s" "UTC" b"\\xff" null true [] string timestamp(0) duration("1h")',
  );
  return { expression: fc.oneof({ maxDepth: 3 }, leaves, filled, filled) };
});
const junk = fc.string({
  unit: fc.oneof(
    pick('( ) [ ] { } " \' """ \\ \\u // . , ? : r b 0x \ud800 \n'),
    fc.string({ unit: 'binary', maxLength: 2 }),
  ),
});
const json = fc.oneof(
  fc.jsonValue({ maxDepth: 3, stringUnit: 'binary' }),
  fc.dictionary(pick('a __proto__ constructor $typeName'), fc.jsonValue({ maxDepth: 1 })),
  fc.oneof(fc.nat(3), pick('\ud800 a 1h 2030-01-01T00:00:00Z %.999f')),
);

test('any text on any JSON gives a bool, or a RuleError of one line', () => {
  const outcomes = { verdict: 0, refused: 0, failed: 0 };
  const texts = fc.oneof(
    junk,
    fc.tuple(expression, junk).map((parts) => parts.join('')),
    expression,
    expression.map((each) => `dyn(${each}) != q`),
  );
  fc.assert(
    fc.property(texts, json, json, (text, p, q) => {
      let stage: keyof typeof outcomes = 'refused';
      let outcome: unknown;
      try {
        const rule = compileRule(text, { p: true, q: true });
        stage = 'failed';
        outcome = rule.evaluate({ p, q });
        stage = 'verdict';
      } catch (error) {
        if (!(error instanceof RuleError)) throw error;
        outcome = error.message;
      }
      outcomes[stage]++;
      return stage === 'verdict'
        ? typeof outcome === 'boolean'
        : /^.* at (line \d+, )?column \d+.*\.$/.test(outcome as string);
    }),
    { seed, numRuns: 4000 },
  );
  expect(Math.min(...Object.values(outcomes))).toBeGreaterThan(100);
});

test('matching agrees with RE2', () => {
  const atoms = pick('a b . \\w \\b \\B ^ $ [^a] (a|b) (ab|) (?i:A) (?m:^) (?m:$) (?s:.) 😀');
  const patterns = fc.array(fc.tuple(atoms, fc.constantFrom('', '', '*', '+', '?', '{2}', '|')), { maxLength: 4 });
  const texts = fc.array(fc.string({ unit: fc.constantFrom('a', 'b', 'A', ' ', '\n', '😀'), maxLength: 5 }));
  fc.assert(
    fc.property(patterns, texts, (parts, subjects) => {
      const pattern = parts.flat().join('');
      const [rule, reference] = [compileRule(`p.matches(r"${pattern}")`, { p: true }), RE2JS.compile(pattern)];
      expect(subjects.map((p) => rule.evaluate({ p }))).toEqual(subjects.map((p) => reference.test(p)));
    }),
    { seed, numRuns: 500 },
  );
});

test('the checker accepts a true statement about any value that a writer may send', () => {
  const names = pick('a b');
  const { schema, value } = fc.letrec<{ schema: JsonSchema; value: unknown }>((tie) => {
    const inner = tie('schema');
    const keyword = fc.oneof(
      fc.record({ type: pick('object array string integer') }),
      fc.record({ enum: fc.constant(['a', 1]) }),
      fc.record({ required: fc.tuple(names) }),
      { weight: 3, arbitrary: fc.record({ properties: fc.dictionary(names, inner) }) },
      fc.dictionary(pick('patternProperties dependentSchemas'), fc.dictionary(names, inner), { maxKeys: 1 }),
      fc.dictionary(
        pick('additionalProperties unevaluatedProperties items unevaluatedItems contains if then else'),
        inner,
        { maxKeys: 2 },
      ),
      fc.dictionary(pick('allOf anyOf oneOf prefixItems'), fc.tuple(inner, inner), { maxKeys: 1 }),
    );
    const merged = fc.tuple(keyword, keyword).map(([a, b]): JsonSchema => ({ ...a, ...b }));
    const maps = fc.dictionary(names, tie('value'), { maxKeys: 2 });
    return {
      schema: fc.oneof({ maxDepth: 3 }, fc.boolean(), merged, merged, merged),
      value: fc.oneof(
        { maxDepth: 3 },
        fc.constantFrom('a', 'b', 1),
        maps,
        maps,
        fc.array(tie('value'), { maxLength: 2 }),
      ),
    };
  });
  const facts = (path: string, part: unknown): string[] => [
    `${path} == ${JSON.stringify(part)}`,
    ...Object.entries(typeof part === 'object' ? part! : {}).flatMap(([key, each]) =>
      facts(Array.isArray(part) ? `${path}[${key}]` : `${path}.${key}`, each),
    ),
  ];
  let checked = 0;
  fc.assert(
    fc.property(schema, fc.array(value, { minLength: 6, maxLength: 6 }), (each, values) => {
      const validator = compileSchema(each, { closed: true });
      for (const p of values.filter((candidate) => validator.validate(candidate).length === 0)) {
        expect(compileRule(facts('p', p).join(' && '), { p: each }).evaluate({ p })).toBe(true);
        checked++;
      }
    }),
    { seed, numRuns: 500 },
  );
  expect(checked).toBeGreaterThan(500);
});
