"use strict";

function render(template, values) {
  return String(template).replace(/\{\{\s*(\w+)\s*\}\}/g, (whole, key) =>
    Object.hasOwn(values, key) ? values[key] : whole,
  );
}

module.exports = { render };
