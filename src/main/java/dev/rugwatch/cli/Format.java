package dev.rugwatch.cli;

/** How results are written. */
enum Format {
    TEXT,
    JSON
}
