package dev.rugwatch.cli;

import dev.rugwatch.cli.report.ManifestText;
import dev.rugwatch.compare.Comparer;
import dev.rugwatch.compare.Side;
import dev.rugwatch.feed.CycloneDx;
import dev.rugwatch.finding.Acknowledgement;
import dev.rugwatch.finding.Diff;
import dev.rugwatch.launch.Overrides;
import dev.rugwatch.model.BadInputException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "scan",
        description = "Run one release in the sandbox and print its manifest.",
        footer = "Arguments after -- go to the server.")
final class ScanCommand implements Callable<Integer> {
    @Parameters(
            paramLabel = "REF",
            description = "npm:name@version, pypi:name@version, a purl, a folder, an archive or a recording.")
    String reference = "";

    @Mixin
    LaunchFlags launch = new LaunchFlags();

    @Mixin
    RecordFlag record = new RecordFlag();

    @Mixin
    VerdictFlags verdict = new VerdictFlags();

    enum Format {
        TEXT,
        JSON,
        CYCLONEDX
    }

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "text (the default), json, or cyclonedx for the tree.")
    Format format = Format.TEXT;

    private final Session session;

    ScanCommand(Session session) {
        this.session = session;
    }

    @Override
    public Integer call() {
        Target target = Target.parse(reference);
        if (target instanceof Target.Stored) {
            throw new BadInputException(reference + " is a manifest; only `diff` takes one");
        }
        Overrides overrides = launch.overrides(session);
        List<Acknowledgement> acknowledgements = verdict.acknowledgements();
        Comparer.Result result = session.lookingAt(Stream.of(target)).withScanner(record.keeper(session), scanner -> {
            Side side = target.resolve(scanner, verdict.asReleased);
            return new Comparer(
                            scanner, overrides.requireFor(List.of(side.subject().name())))
                    .compare(null, side);
        });
        Diff standing =
                result.diff().acknowledging(acknowledgements, session.clock().instant());
        switch (format) {
            case TEXT -> ManifestText.print(session.out(), result.after(), standing);
            case JSON, CYCLONEDX -> {
                session.out().json(format == Format.JSON ? result.after() : CycloneDx.of(result.after()));
                standing.findings()
                        .forEach(finding -> session.err().line(finding.level().label() + ": " + finding.summary()));
            }
        }
        return verdict.conclude(session, standing);
    }
}
