package dev.rugwatch.cli;

import picocli.CommandLine.Option;

/** How results are written. */
final class FormatFlag {
    enum Format {
        TEXT,
        JSON
    }

    @Option(names = "--format", paramLabel = "FORMAT", description = "text (the default) or json.")
    Format format = Format.TEXT;
}
