package dev.rugwatch.cli;

import dev.rugwatch.advice.Adviser;
import dev.rugwatch.advice.Advisories;
import dev.rugwatch.advice.WithAdvisories;
import dev.rugwatch.model.Setting;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where known advisories come from. */
final class AdvisoryFlag {
    @Option(
            names = "--osv",
            paramLabel = "SOURCE",
            description = "Also show known advisories, from an OSV service, an all.zip or a folder of those.")
    @Nullable
    String source;

    Adviser addedTo(Adviser adviser, Session session) {
        return Optional.ofNullable(source)
                .or(() -> session.settings().get(Setting.OSV))
                .<Adviser>map(location -> new WithAdvisories(adviser, Advisories.at(location, session.web())))
                .orElse(adviser);
    }
}
