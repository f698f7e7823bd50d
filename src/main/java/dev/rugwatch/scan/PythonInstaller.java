package dev.rugwatch.scan;

import static java.util.stream.Collectors.joining;

import dev.rugwatch.decoy.PypiGateway;
import dev.rugwatch.fact.Dependency;
import dev.rugwatch.fact.LaunchKind;
import dev.rugwatch.fact.Phase;
import dev.rugwatch.model.Ecosystem;
import dev.rugwatch.model.Json;
import dev.rugwatch.model.PackageName;
import dev.rugwatch.recording.Recording;
import dev.rugwatch.registry.Integrity;
import dev.rugwatch.registry.PypiFile;
import dev.rugwatch.registry.PythonArchive;
import dev.rugwatch.registry.Release;
import dev.rugwatch.registry.VersionScheme;
import dev.rugwatch.sandbox.Command;
import dev.rugwatch.sandbox.OutputTail;
import dev.rugwatch.sandbox.Sandbox;
import dev.rugwatch.sandbox.SandboxProcess;
import java.lang.reflect.Executable;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Installs a release where uvx would. It first tries with source archives withheld, so that no package code
 * runs; if uv asks for one, it installs again with every build traced as the package's doing.
 */
final class PythonInstaller implements Installer {
    private static final Duration LIMIT = Duration.ofMinutes(6);
    private static final String PYTHON = "/usr/bin/python3";

    /** One package, as `sandbox-image/inventory.py` reports it. */
    record Installed(
            String name, String version, Map<String, String> hooks, List<String> programs, List<String> modules) {}

    private final Bench bench;
    private final PypiGateway gateway;
    private final Release release;
    private final List<String> extras;
    private final String folder;
    private List<Installed> packages = List.of();
    private boolean needsBuilds;

    PythonInstaller(Bench bench, PypiGateway gateway, Release release, List<String> extras) {
        this.bench = bench;
        this.gateway = gateway;
        this.release = release;
        this.extras = extras;
        folder = bench.identity.installFolder();
    }

    private String fileName() {
        return release.document().path(PythonArchive.FILE_NAME).asText();
    }

    private boolean isLocalSource() {
        return release.origin().path() != null && !fileName().endsWith(".whl");
    }

    private Optional<PythonArchive> declared() {
        return PythonArchive.readIfSound(release.archive());
    }

    @Override
    public void fetch() {
        bench.chores().run("uv venv --quiet --no-config --no-project --python \"$1\" \"$2\"", PYTHON, folder);
        // A working copy would be published as a wheel, so building that is no behavior of its own.
        if (isLocalSource()
                && declared().filter(PythonArchive::buildsFromSettingsAlone).isPresent()) {
            gateway.allowSubjectSource();
        }
        bench.timeline.beginFetch();
        SandboxProcess uv = start();
        OutputTail stderr = new OutputTail(uv.stderr());
        Waiter.awaitInRealTime(uv.exit(), LIMIT);
        needsBuilds = gateway.refusedSource() && uv.exit().isDone() && uv.exit().join() != 0;
        if (!needsBuilds) {
            gateway.seal();
            finish(uv, stderr);
        }
    }

    @Override
    public boolean runScripts() {
        if (needsBuilds) {
            gateway.allowSources();
            bench.timeline.begin(Phase.INSTALL, LaunchKind.FIRST);
            SandboxProcess uv = start();
            bench.timeline.setInstaller(uv.pid());
            OutputTail stderr = new OutputTail(uv.stderr());
            bench.pace.await(uv.exit(), LIMIT);
            gateway.seal();
            if (uv.exit().isDone()) {
                bench.outwaitDescendants();
            }
            finish(uv, stderr);
        }
        return needsBuilds;
    }

    private SandboxProcess start() {
        String name = release.ref().name().name();
        // Plain HTTP spares the gateway the encryption; nothing leaves the sandbox either way.
        String index = "http://" + gateway.host() + "/simple/";
        // A working copy's version may be known only once it is built.
        String requirement = name
                + (extras.isEmpty() ? "" : "[" + String.join(",", extras) + "]")
                + (isLocalSource()
                        ? " @ " + index + name + "/" + fileName()
                        : "==" + release.ref().version());
        Map<String, String> environment = bench.environment();
        if (isLocalSource()) {
            environment.put("SETUPTOOLS_SCM_PRETEND_VERSION", release.ref().version());
        }
        environment.putAll(Map.of("UV_HTTP_RETRIES", "0", "UV_HTTP_TIMEOUT", "600"));
        return bench.startQuietly(new Command(
                List.of(
                        "uv",
                        "pip",
                        "install",
                        "--quiet",
                        "--no-config",
                        "--no-sources",
                        "--no-python-downloads",
                        "--python",
                        folder,
                        "--default-index",
                        index,
                        requirement),
                bench.identity.home(),
                environment));
    }

    private void finish(SandboxProcess uv, OutputTail stderr) {
        gateway.requireNoFailure();
        if (!uv.exit().isDone()) {
            throw bench.installTimedOut();
        }
        if (uv.exit().join() != 0) {
            String errors = stderr.text();
            boolean otherSystem = errors.matches("(?s).*matching\\s+platform\\s+tag.*");
            throw new NotInstalledException(
                    (otherSystem ? "it needs another operating system or processor; " : "")
                            + "uv could not install it:\n"
                            + errors.lines()
                                    .filter(line -> !line.isBlank())
                                    .limit(14)
                                    .collect(joining("\n")),
                    !needsBuilds && !otherSystem && errors.contains("No solution found"));
        }
        // Clients that name certifi's file would otherwise refuse the scan's authority.
        packages = List.of(Json.read(bench.chores().run("""
                        for bundle in "$1"/lib/python*/site-packages/certifi/cacert.pem; do
                          if [ -f "$bundle" ]; then ln -sf "$2" "$bundle"; fi
                        done
                        "$3" -I -S /usr/local/libexec/inventory.py "$1"
                        """, folder, Sandbox.CERTIFICATES, PYTHON), Installed[].class));
    }

    private static String normal(String name) {
        return PackageName.valid(Ecosystem.PYPI, name) ? new PackageName(Ecosystem.PYPI, name).name() : name;
    }

    private boolean isSubject(Installed installed) {
        return normal(installed.name()).equals(release.ref().name().name());
    }

    @Override
    public Recording.Install install() {
        List<PypiGateway.Served> served = gateway.served();
        Stream<Recording.Script> builds = served.stream()
                .filter(entry -> needsBuilds && !entry.file().wheel())
                .map(entry -> new Recording.Script(
                        entry.project().name(),
                        "build",
                        entry.declared().map(PythonArchive::builder).orElse("")));
        Stream<Recording.Script> hooks = packages.stream()
                .flatMap(installed -> installed.hooks().entrySet().stream()
                        .map(hook -> new Recording.Script(
                                normal(installed.name()), "start-up", hook.getKey() + ": " + hook.getValue())));
        return new Recording.Install(
                packages.stream()
                        .filter(installed -> !isSubject(installed))
                        .map(installed -> dependency(installed, served))
                        .toList(),
                Stream.concat(builds, hooks).toList(),
                declared().map(PythonArchive::remoteRequirements).orElse(List.of()));
    }

    private static Dependency dependency(Installed installed, List<PypiGateway.Served> served) {
        String name = normal(installed.name());
        return new Dependency(
                "site-packages/" + name,
                name,
                installed.version(),
                served.stream()
                        .filter(entry -> entry.project().name().equals(name)
                                && VersionScheme.PEP_440
                                        .find(List.of(entry.file().version()), installed.version())
                                        .isPresent())
                        .map(PypiGateway.Served::file)
                        .max(PypiFile.PREFERENCE)
                        .map(PypiFile::integrity)
                        .map(Integrity::toString)
                        .orElse(""));
    }

    @Override
    public List<Executable> executables() {
        List<Executable> found = packages.stream()
                .filter(this::isSubject)
                .flatMap(subject -> Stream.concat(
                        subject.programs().stream()
                                .sorted(Installer.likeliestFirst(release.ref().name()))
                                .map(name -> new Executable(name, List.of(folder + "/bin/" + name), null)),
                        subject.modules().stream()
                                .sorted(Installer.likeliestFirst(release.ref().name()))
                                .map(module -> new Executable(
                                        "python -m " + module, List.of(folder + "/bin/python", "-m", module), null))))
                .toList();
        if (found.isEmpty()) {
            throw new NotInstalledException(
                    "it has no entry point and no __main__ module, so there is nothing to run", false);
        }
        return found;
    }

    @Override
    public Map<String, String> environment(String path) {
        return Map.of("PATH", folder + "/bin:" + path, "UV", "/usr/local/bin/uv");
    }
}
