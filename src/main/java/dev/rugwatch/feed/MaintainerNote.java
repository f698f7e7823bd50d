package dev.rugwatch.feed;

import static java.util.stream.Collectors.joining;

import dev.rugwatch.finding.Diff;
import dev.rugwatch.finding.Finding;
import dev.rugwatch.model.PlainText;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A draft for the operator to send to a package's maintainer. It states what was seen, and accuses no one. */
public final class MaintainerNote {
    private MaintainerNote() {}

    public static String draft(Diff diff, Instant publicFrom) {
        List<String> lines = new ArrayList<>(List.of(
                "Subject: A question about " + diff.to(),
                "",
                "Hello,",
                "",
                "We run new releases of MCP servers in a sandbox. In " + diff.to() + " we saw the following:",
                ""));
        for (Finding finding : diff.flagged()) {
            lines.add("- " + finding.headline());
            finding.evidence().stream().limit(3).forEach(row -> lines.add("    " + row));
            Optional.ofNullable(finding.cause())
                    .filter(cause -> cause.file() != null)
                    .ifPresent(cause -> lines.add("    It seems to come from " + cause.note()));
        }
        diff.flagged().stream()
                .findFirst()
                .ifPresent(finding -> lines.addAll(List.of("", "This shows it again: " + finding.reproduce())));
        lines.addAll(List.of(
                "",
                "Is this intended? If it is not, your publishing credentials or a dependency may be compromised.",
                "We plan to publish the observation on "
                        + publicFrom.atOffset(ZoneOffset.UTC).toLocalDate()
                        + ", with your explanation if you send one."));
        return lines.stream().map(PlainText::visible).collect(joining("\n"));
    }
}
