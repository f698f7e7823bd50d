package dev.rugwatch.ecosystem.npm;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.rugwatch.ecosystem.DependencySources;
import dev.rugwatch.ecosystem.InstallSite;
import dev.rugwatch.ecosystem.Installer;
import dev.rugwatch.fact.Dependency;
import dev.rugwatch.model.Json;
import dev.rugwatch.recording.Recording;
import dev.rugwatch.registry.Release;
import dev.rugwatch.sandbox.Command;
import java.lang.reflect.Executable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Installs a release where npx would: fetches with scripts off, seals the gateway, then runs every script. */
final class NpmInstaller implements Installer {
    private static final Duration FETCH_LIMIT = Duration.ofMinutes(6);
    /** Optimising an addon such as SQLite takes minutes, and changes nothing that it does. */
    private static final Map<String, String> QUICK_BUILDS = Map.of("CFLAGS", "-O0", "CXXFLAGS", "-O0");

    private static final Duration SCRIPT_LIMIT = Duration.ofMinutes(3);
    private static final Pattern REMOTE =
            Pattern.compile("(?!npm:|file:|link:|workspace:)([a-z+]+:.*|[\\w.-]+/[\\w.-]+(#.*)?|git@.*)");

    /** One package, as `sandbox-image/inventory.cjs` reports it. */
    record Installed(
            String path,
            String name,
            String version,
            String integrity,
            Map<String, String> scripts,
            boolean builds,
            List<Bin> bins) {}

    private record Inventory(List<Installed> packages, List<Dependency> otherSystems) {}

    record Bin(String name, String file, boolean present) {}

    private final InstallSite site;
    private final NpmGateway gateway;
    private final Release release;
    private final String folder;
    private List<Installed> packages = List.of();
    private List<Dependency> otherSystems = List.of();

    NpmInstaller(InstallSite site, NpmGateway gateway, Release release) {
        this.site = site;
        this.gateway = gateway;
        this.release = release;
        folder = site.identity().installFolder();
    }

    static boolean isRemote(String range) {
        return REMOTE.matcher(range).matches();
    }

    /** Declared dependencies that come from a URL or git. */
    private static List<String> remoteDependencies(JsonNode document) {
        return Stream.of("dependencies", "optionalDependencies", "peerDependencies")
                .flatMap(section -> document.path(section).propertyStream())
                .filter(entry -> isRemote(entry.getValue().asText()))
                .map(entry -> entry.getKey() + "@" + entry.getValue().asText())
                .toList();
    }

    @Override
    public void fetch() {
        ObjectNode project = Json.object();
        project.putObject("dependencies")
                .put(release.ref().name().name(), release.ref().version());
        site.shell().write(Map.of(folder + "/package.json", project.toString()));

        List<String> command = new ArrayList<>(List.of(
                "npm",
                "install",
                "--ignore-scripts",
                // On a second fetch, the package has had the chance to change the user's settings.
                "--userconfig=" + (packages.isEmpty() ? site.identity().home() + "/.npmrc" : "/dev/null"),
                "--no-audit",
                "--no-fund",
                "--fetch-retries=0",
                // npm would drop an optional dependency that the registry is slow to send.
                "--fetch-timeout=0",
                // npm packs a git or folder dependency by running its scripts, even when told to ignore them.
                "--git=/usr/bin/false",
                "--install-links=false"));
        Optional.ofNullable(release.origin().resolvedAsOf()).ifPresent(date -> command.add("--before=" + date));

        // Plain HTTP spares the gateway the encryption; nothing leaves the sandbox either way.
        Command install = command(
                command,
                Map.of(
                        "npm_config_registry",
                        "http://" + gateway.host(),
                        "NODE_COMPILE_CACHE",
                        "/usr/local/share/compiled",
                        // The disk is memory, so more threads would only contend for it.
                        "UV_THREADPOOL_SIZE",
                        "1",
                        "UNBUILT",
                        release.document().has(NpmFormat.UNBUILT)
                                ? "node_modules/" + release.ref().name().name()
                                : "",
                        "NODE_OPTIONS",
                        "--require=/usr/local/libexec/no-download-cache.cjs --require=/usr/local/libexec/inventory.cjs"));
        InstallSite.Run npm = site.fetch(install, FETCH_LIMIT);
        gateway.seal();
        gateway.requireNoFailure();
        if (!npm.finished()) {
            throw site.timedOut();
        }
        if (npm.failed()) {
            String errors = npmErrors(npm.stderr().text());
            throw new NotInstalledException(
                    (errors.contains("EBADPLATFORM") ? "it needs another operating system or processor; " : "")
                            + remoteDependencies(release.document()).stream()
                                    .findFirst()
                                    .map(need -> "perhaps " + DependencySources.whyNot(need) + "; ")
                                    .orElse("")
                            + "npm could not install it:\n" + errors,
                    errors.matches("(?s).*code (ETARGET|ENOVERSIONS).*"));
        }
        Inventory inventory = Json.read(
                site.shell().run("cd \"$1\"; cat inventory.json; rm inventory.json", folder), Inventory.class);
        packages = inventory.packages();
        otherSystems = inventory.otherSystems();
    }

    private static String npmErrors(String stderr) {
        return stderr.lines()
                .filter(line -> !line.contains("/_logs/") && !line.matches("npm (warn|WARN).*"))
                .limit(8)
                .collect(joining("\n"));
    }

    @Override
    public List<Executable> executables() {
        List<Executable> bins = packages.stream()
                .filter(this::isSubject)
                .flatMap(subject -> subject.bins().stream()
                        .map(bin -> new Bin(bin.name(), bin.file(), bin.present() || subject.builds())))
                .sorted(Comparator.comparing(
                        Bin::name, Installer.likeliestFirst(release.ref().name())))
                .map(bin -> new Executable(
                        bin.name(),
                        List.of(folder + "/node_modules/.bin/" + bin.name()),
                        bin.present() ? null : "`bin` points to " + bin.file() + ", which is not in the package"))
                .toList();
        if (bins.isEmpty()) {
            throw new NotInstalledException("package.json has no `bin`, so there is nothing to run", false);
        }
        return bins;
    }

    @Override
    public Map<String, String> environment(String path) {
        return Map.of(
                "PATH",
                folder + "/node_modules/.bin:" + path,
                "INIT_CWD",
                site.identity().workspace(),
                "npm_command",
                "exec",
                "npm_lifecycle_event",
                "npx");
    }

    @Override
    public Recording.Install install() {
        return new Recording.Install(
                packages.stream()
                        .filter(installed -> !isSubject(installed))
                        .map(installed -> new Dependency(
                                installed.path(), installed.name(), installed.version(), installed.integrity()))
                        .toList(),
                packages.stream()
                        .flatMap(installed -> installed.scripts().entrySet().stream()
                                .map(script ->
                                        new Recording.Script(installed.name(), script.getKey(), script.getValue())))
                        .toList(),
                Stream.concat(remoteDependencies(release.document()).stream(), gateway.addressesAsked().stream())
                        .distinct()
                        .toList(),
                otherSystems,
                List.of());
    }

    private boolean isSubject(Installed installed) {
        return installed.path().equals("node_modules/" + release.ref().name().name());
    }

    /** One package at a time, dependencies first, so that a script that fails hides no other. */
    @Override
    public boolean runScripts() {
        List<Installed> scripted = packages.stream()
                .filter(found -> !found.scripts().isEmpty())
                .sorted(Comparator.comparing(this::isSubject))
                .toList();
        for (Installed installed : scripted) {
            if (!site.hasTime()) {
                break;
            }
            if (installed.builds()) {
                build(installed);
            }
            InstallSite.Run npm = site.runPackageCode(
                    command(List.of("npm", "rebuild", "--foreground-scripts", "./" + installed.path()), QUICK_BUILDS),
                    SCRIPT_LIMIT);
            if (!npm.finished()) {
                site.gap("an install script of " + installed.name() + " was cut off after " + SCRIPT_LIMIT.toMinutes()
                        + " minutes");
                site.killAll();
            } else if (npm.failed() && installed.scripts().size() > 1) {
                site.gap("an install script of " + installed.name() + " failed, so its later ones may not have run");
            }
            site.outwaitDescendants();
        }
        return !scripted.isEmpty();
    }

    /** Before its other scripts, as when npm packs a repository. The rebuild that follows links the programs that this makes. */
    private void build(Installed installed) {
        InstallSite.Run npm = site.runPackageCode(
                command(List.of("npm", "run", "prepare", "--prefix", "./" + installed.path()), Map.of()), SCRIPT_LIMIT);
        if (!npm.finished() || npm.failed()) {
            site.gap("the build of " + installed.name() + " "
                    + (npm.finished() ? "failed" : "was cut off after " + SCRIPT_LIMIT.toMinutes() + " minutes"));
            site.killAll();
        }
        site.outwaitDescendants();
    }

    @Override
    public void runScriptsAgain() {
        runScripts();
    }

    @Override
    public String codeFolder() {
        return folder;
    }

    @Override
    public boolean canFetchAgain() {
        return true;
    }

    private Command command(List<String> command, Map<String, String> settings) {
        Map<String, String> environment = site.environment();
        environment.putAll(settings);
        // The most permissive installer. As variables, because npm rejects flags that it does not know.
        environment.putAll(Map.of(
                "npm_config_dangerously_allow_all_scripts",
                "true",
                "npm_config_allow_git",
                "all",
                "npm_config_allow_remote",
                "all",
                "npm_config_update_notifier",
                "false"));
        return new Command(command, folder, environment);
    }
}
