const kind = (value) => (value === null ? "null" : Array.isArray(value) ? "array" : typeof value);

function invalidType(expected, value, path) {
  const received = kind(value);
  const message = value === undefined ? "Required" : `Expected ${expected}, received ${received}`;
  return [{ code: "invalid_type", expected, received, path, message }];
}

const typed = (expected, inner = () => []) => (value, path) =>
  kind(value) === expected ? inner(value, path) : invalidType(expected, value, path);

export const z = {
  string: () => typed("string"),
  number: () => typed("number"),
  boolean: () => typed("boolean"),
  array: (item) => typed("array", (value, path) => value.flatMap((entry, i) => item(entry, [...path, i]))),
  object: (shape) =>
    typed("object", (value, path) => Object.entries(shape).flatMap(([key, check]) => check(value[key], [...path, key]))),
  enum: (options) => (value, path) => {
    if (options.includes(value)) return [];
    const expected = options.map((option) => `'${option}'`).join(" | ");
    if (typeof value !== "string") return invalidType(expected, value, path);
    const message = `Invalid enum value. Expected ${expected}, received '${value}'`;
    return [{ received: value, code: "invalid_enum_value", options, path, message }];
  },
};

export function parse(schema, value) {
  const issues = schema(value, []);
  if (issues.length) throw new Error(JSON.stringify(issues, null, 2));
  return value;
}
