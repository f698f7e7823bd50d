package dev.rugwatch.benchmark;

import dev.rugwatch.ecosystem.npm.Npm;
import dev.rugwatch.ecosystem.npm.NpmConfig;
import dev.rugwatch.ecosystem.pypi.PypiConfig;
import dev.rugwatch.model.PackageRef;
import dev.rugwatch.testing.Lab;
import dev.rugwatch.testing.Shells;
import java.net.URI;
import java.nio.file.Path;
import java.util.stream.IntStream;

/** What a first `npx` or `uvx` does before the server starts. Scripts and builds are off, since this is no sandbox. */
record ColdInstall(Path folder) {
    private static final String UV = "target/python-tools/bin/uv";

    /** The median of three, each with an empty cache. */
    double seconds(PackageRef release) {
        return seconds(
                release,
                release.name().ecosystem().equals(Npm.ECOSYSTEM)
                        ? NpmConfig.load(Lab.SETTINGS, ColdInstall::unconfigured)
                                .registry()
                                .toString()
                        : PypiConfig.load(Lab.SETTINGS, ColdInstall::unconfigured)
                                .indexes()
                                .getLast()
                                .toString());
    }

    private static URI unconfigured() {
        throw new AssertionError("no registry is configured");
    }

    double seconds(PackageRef release, String registry) {
        boolean npm = release.name().ecosystem().equals(Npm.ECOSYSTEM);
        String script = npm
                ? "npm install --prefix \"$1\" --cache \"$1/cache\" --ignore-scripts --no-audit --no-fund --registry \"$5\" \"$2@$3\""
                : """
        export UV_CACHE_DIR=$1/cache UV_NATIVE_TLS=1
        "$4" venv --quiet --no-project --python /usr/bin/python3 "$1/venv"
        "$4" pip install --quiet --python "$1/venv" --python-version 3.13 --only-binary :all: --default-index "$5" "$2==$3"
        """;

        return Report.median(IntStream.range(0, 3)
                .mapToObj(_ -> {
                    double seconds = Report.seconds(
                            () -> Shells.run(script, folder, release.name().name(), release.version(), UV, registry));
                    Shells.run("rm -rf \"$1\"", folder);
                    return seconds;
                })
                .toList());
    }
}
