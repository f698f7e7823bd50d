package dev.rugwatch.cli;

import static java.util.Objects.requireNonNull;

import dev.rugwatch.compare.Scanner;
import dev.rugwatch.feed.Exporter;
import dev.rugwatch.feed.FeedSettings;
import dev.rugwatch.feed.MirrorFolder;
import dev.rugwatch.launch.LaunchOptions;
import dev.rugwatch.launch.Overrides;
import dev.rugwatch.model.Setting;
import dev.rugwatch.model.Settings;
import dev.rugwatch.pipeline.Service;
import dev.rugwatch.store.DataFolder;
import dev.rugwatch.store.Database;
import jakarta.enterprise.inject.spi.CDI;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "export", description = "Write a static, signed copy of all that the service shows in public.")
final class ExportCommand implements Callable<Integer> {
    @Parameters(paramLabel = "DIR", description = "A folder for any file server.")
    Path target = Path.of("");

    @Option(names = "--data", paramLabel = "DIR", description = "The service's own folder. It may be running.")
    @Nullable
    Path data;

    @Option(names = "--url", paramLabel = "URL", description = "Where the copy will be served, for the feeds' links.")
    @Nullable
    String url;

    @Mixin
    FormatFlag output = new FormatFlag();

    private final Session session;

    ExportCommand(Session session) {
        this.session = session;
    }

    @Override
    public Integer call() throws IOException {
        Settings settings = session.settings();
        Service.check(settings);
        String base = url == null ? null : FeedSettings.baseUrl(url, "--url");
        Path folder = DataFolder.choose(data, settings);
        Optional<Database> running =
                settings.get(Setting.DB_URL).map(Database::parse).or(() -> DataFolder.runningDatabase(folder));
        MirrorFolder mirror = new MirrorFolder(target);
        AtomicInteger files = new AtomicInteger();
        try (DataFolder opened = running.isPresent() ? null : DataFolder.open(folder);
                Scanner scanner = new Scanner(settings, session.err()::line)) {
            Database database = running.orElseGet(() -> requireNonNull(opened).startPostgres());
            database.requireReachable();
            Runnable export =
                    () -> files.set(CDI.current().select(Exporter.class).get().export(mirror, base));
            new Service(
                            settings,
                            session.clock(),
                            Set.of(),
                            scanner,
                            Overrides.of(LaunchOptions.NONE),
                            List.of(),
                            "",
                            Optional.empty(),
                            List.of(),
                            export)
                    .run(database, Map.of("quarkus.http.host-enabled", "false"));
        }
        switch (output.format) {
            case TEXT -> session.out().line("Wrote " + files + " files to " + target);
            case JSON -> session.out().json(Map.of("folder", target.toString(), "files", files.get()));
        }
        return Cli.QUIET;
    }
}
