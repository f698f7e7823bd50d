package dev.rugwatch.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.rugwatch.cli.report.Terminal;
import dev.rugwatch.feed.Envelope;
import dev.rugwatch.feed.Verification;
import dev.rugwatch.feed.VerifyingKey;
import dev.rugwatch.model.Json;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "verify", description = "Check a signed statement, an export, or one file of an export.")
final class VerifyCommand implements Callable<Integer> {
    @Parameters(paramLabel = "FILE_OR_URL")
    String location = "";

    @Option(
            names = "--key",
            required = true,
            paramLabel = "KEY",
            description = "A public key, or a file or URL with PEM or /v1/keys.")
    String key = "";

    @Mixin
    FormatFlag output = new FormatFlag();

    private final Session session;

    VerifyCommand(Session session) {
        this.session = session;
    }

    @Override
    public Integer call() {
        List<VerifyingKey> keys = UserFiles.keys(key, session.web());
        try {
            Verification verified = Verification.of(location, keys, session.web());
            switch (output.format) {
                case TEXT ->
                    session.out()
                            .line(
                                    Terminal.Style.GREEN,
                                    "VERIFIED",
                                    "  " + verified.subject() + ", signed by "
                                            + verified.keyid().substring(0, 16));
                case JSON ->
                    session.out()
                            .json(Json.MAPPER.<ObjectNode>valueToTree(verified).put("verified", true));
            }
            return Cli.QUIET;
        } catch (Envelope.RejectedException e) {
            switch (output.format) {
                case TEXT ->
                    session.out().line(Terminal.Style.RED, "REJECTED", "  " + location + ": " + e.getMessage());
                case JSON ->
                    session.out().json(Json.object().put("verified", false).put("reason", e.getMessage()));
            }
            return Cli.FINDINGS;
        }
    }
}
