import assert from 'node:assert/strict';

export function assertNear(actual, expected, tolerance) {
  const near = expected.every((part, i) => Math.abs(actual?.[i] - part) <= tolerance);
  assert.ok(near, `${JSON.stringify(actual)} is not within ${tolerance} of ${JSON.stringify(expected)}`);
}
