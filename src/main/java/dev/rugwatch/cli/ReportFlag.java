package dev.rugwatch.cli;

import picocli.CommandLine.Option;

/** How results are written by the commands that serve as a CI gate. */
final class ReportFlag {
    enum Format {
        TEXT,
        JSON,
        MARKDOWN,
        SARIF
    }

    @Option(names = "--format", paramLabel = "FORMAT", description = "text (the default), json, markdown or sarif.")
    Format format = Format.TEXT;
}
