package dev.rugwatch.benchmark;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rugwatch.ecosystem.gate.GateAddress;
import dev.rugwatch.ecosystem.npm.Npm;
import dev.rugwatch.fact.Manifest;
import dev.rugwatch.finding.Verdict;
import dev.rugwatch.model.Json;
import dev.rugwatch.model.Labelled;
import dev.rugwatch.model.PackageName;
import dev.rugwatch.model.PackageRef;
import dev.rugwatch.model.Setting;
import dev.rugwatch.testing.Launcher;
import dev.rugwatch.testing.RunningService;
import dev.rugwatch.testing.Shells;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Real servers installed through the gate: whether they get the scanned tree, and how fast. None of them is run here. */
record Gating(Path folder, Report report) {
    private static final String UV = "target/python-tools/bin/uv";

    /** Each is a name for npm's `--os` and `--cpu`, and uv's `--python-platform`. */
    private static final List<List<String>> OTHER_SYSTEMS = List.of(
            List.of("darwin", "arm64", "aarch64-apple-darwin"),
            List.of("darwin", "x64", "x86_64-apple-darwin"),
            List.of("win32", "x64", "windows"));

    void measure(List<PackageRef> releases) throws IOException {
        try (RunningService service = new RunningService(
                new Launcher(Map.of(Setting.REQUESTS_PER_MINUTE.name(), "0")), folder.resolve("data"))) {

            Map<PackageRef, Double> ratios = new LinkedHashMap<>();
            List<PackageRef> newest = releases.stream()
                    .map(release -> cleared(service, release.name()))
                    .toList();
            RunningService.soon()
                    .atMost(Duration.ofMinutes(10))
                    .until(() -> service.scans("").isEmpty());
            int exact = 0;
            int elsewhere = 0;
            for (PackageRef release : newest) {
                String gate = GateAddress.of(release.name()).url(service.url);
                Manifest scanned = Json.read(
                        service.get("/v1/manifests/"
                                + service.get("/v1/lookup?package=" + release)
                                        .get("manifest")
                                        .asText()),
                        Manifest.class);
                boolean same = installed(release, gate)
                        .equals(Stream.concat(
                                        Stream.of(release.name().name() + " " + release.version()),
                                        scanned.dependencies().stream()
                                                .map(found -> found.name() + " " + found.version()))
                                .collect(toSet()));
                int resolving = (int) OTHER_SYSTEMS.stream()
                        .filter(system -> resolves(release, gate, system))
                        .count();
                exact += same ? 1 : 0;
                elsewhere += resolving;
                ColdInstall install = new ColdInstall(folder.resolve("install"));
                double through = install.seconds(release, gate);
                double straight = install.seconds(release);
                ratios.put(release, through / straight);
                report.detail("%s: %d dependencies, %s, %d of 3 other systems; %.2f s through the gate, %.2f s straight"
                        .formatted(
                                release,
                                scanned.dependencies().size(),
                                same ? "as scanned" : "NOT as scanned",
                                resolving,
                                through,
                                straight));
            }
            report.atLeast("servers that install to the scanned tree", exact, releases.size());
            report.atLeast(
                    "installs for macOS and Windows that resolve",
                    elsewhere,
                    (double) releases.size() * OTHER_SYSTEMS.size());
            report.atMost("a cold install through the gate, to one from the registry", ratios, 1.0);
            PackageName first = newest.getFirst().name();
            new Nginx(folder, report)
                    .compare(service, List.of(GateAddress.of(first).path() + first.name()));
        }
    }

    /** Its newest release, which a person's approval clears if its verdict does not. */
    private PackageRef cleared(RunningService service, PackageName name) {
        service.watch(name.toString());
        JsonNode lookup = RunningService.soon()
                .atMost(Duration.ofMinutes(10))
                .until(() -> service.get("/v1/lookup?package=" + name), found -> found.hasNonNull("verdict"));
        PackageRef release = PackageRef.parse(lookup.get("package").asText());
        if (!Labelled.parse(Verdict.class, "verdict", lookup.get("verdict").asText())
                .quiet()) {
            report.detail("%s is %s, and is approved"
                    .formatted(release, lookup.get("verdict").asText()));
            assertThat(service.asAdmin(
                                    "POST",
                                    "/v1/reviews/approvals",
                                    "{'package': '" + release + "', 'reason': 'to measure it'}")
                            .statusCode())
                    .isEqualTo(201);
        }
        return release;
    }

    /** By its bare name, as a client asks for it. */
    private Set<String> installed(PackageRef release, String gate) {
        String script = release.name().ecosystem().equals(Npm.ECOSYSTEM) ? """
                npm install --silent --prefix "$1" --cache "$1/cache" --ignore-scripts --no-audit --registry "$3" "$2"
                cd "$1"; node -e 'for (const [path, it] of Object.entries(require("./node_modules/.package-lock.json").packages))
                  console.log(it.name ?? path.replace(/.*node_modules\\//, ""), it.version)'
                """ : """
                export UV_CACHE_DIR=$1/cache
                "$4" pip install --quiet --python /usr/bin/python3 --python-version 3.13 --target "$1/site" --only-binary :all: --default-index "$3" "$2"
                "$4" pip freeze --python /usr/bin/python3 --path "$1/site" 2>/dev/null | sed 's/==/ /'
                """;
        return Shells.run(
                        "rm -rf \"$1\"; " + script,
                        folder.resolve("tree"),
                        release.name().name(),
                        gate,
                        UV)
                .lines()
                .collect(toSet());
    }

    private boolean resolves(PackageRef release, String gate, List<String> system) {
        String script = release.name().ecosystem().equals(Npm.ECOSYSTEM)
                ? "npm install --loglevel=error --prefix \"$1\" --cache \"$1/cache\" --ignore-scripts --no-audit --os \"$5\" --cpu \"$6\" --registry \"$3\" \"$2\""
                : "MACOSX_DEPLOYMENT_TARGET=15.0 \"$4\" pip install --quiet --no-cache --python /usr/bin/python3 --python-version 3.13 --python-platform \"$7\" --target \"$1\" --only-binary :all: --default-index \"$3\" \"$2\"";
        String output = Shells.run(
                "rm -rf \"$1\"; " + script + " || echo FAILED",
                folder.resolve("tree"),
                release.name().name(),
                gate,
                UV,
                system.get(0),
                system.get(1),
                system.get(2));
        if (output.contains("FAILED")) {
            // The installer ends with the cause.
            report.detail(system + ": " + output.substring(Math.max(0, output.length() - 300)));
        }
        return !output.contains("FAILED");
    }
}
