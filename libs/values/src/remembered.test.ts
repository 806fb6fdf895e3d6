import { expect, test, vi } from 'vitest';
import { onceFor, remembered } from './remembered.js';
import { matchesOf } from './text.js';

test('computes a short text once, also where there is no answer, and keeps no long one', () => {
  const compute = vi.fn((text: string) => (text === 'none' ? undefined : text.length));
  const lengthOf = remembered(compute);
  const long = 'x'.repeat(65);
  expect(['ab', 'none', 'ab', 'none', long, long].map(lengthOf)).toEqual([2, undefined, 2, undefined, 65, 65]);
  expect(compute.mock.calls.flat()).toEqual(['ab', 'none', long, long]);
});

test('tells objects apart by identity', () => {
  const copyOf = onceFor((list: number[]) => [...list]);
  const list = [1];
  expect(copyOf(list)).toBe(copyOf(list));
  expect(copyOf([1])).not.toBe(copyOf(list));
});

test.each([/\d+/g, /\d*/g])('finds what matchAll finds with %s, on every call', (pattern) => {
  for (const text of ['a 12 b 3', '45']) expect(matchesOf(pattern, text)).toEqual([...text.matchAll(pattern)]);
});
