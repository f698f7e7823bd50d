package dev.rugwatch.audit;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Splitter;
import dev.rugwatch.model.Ecosystem;
import dev.rugwatch.model.PackageName;
import dev.rugwatch.model.PackageRef;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A program that fetches a package and runs it, with the grammar of its options. */
enum Runner {
    NODE(
            "-[yqs]+|--(yes|no|no-.*|quiet|silent|bun|verbose|offline|prefer-\\w+|ignore-\\w+|force|legacy-peer-deps|foreground-scripts|shell-mode)",
            "-p|--package"),
    DENO("(?!(-c|--config|--import-map|--cert|--location|--seed)$).*", ""),
    UV(
            "-[qvnU]+|--(no-(?!.*-package).*|quiet|verbose|isolated|offline|refresh|(force-)?reinstall|pre|upgrade|native-tls|system-certs|managed-python|compile-bytecode|preview|lfs)",
            "--from"),
    PIPX(
            "-[qve]+|--(no-cache|quiet|verbose|path|pypackages|editable|system-site-packages|global|fetch-missing-python)",
            "--spec");

    static final String OWN_REGISTRY = "it names a registry of its own, where this name may be another package";

    /** These only carry the protocol to a server elsewhere, so a verdict on them would be taken for that server's. */
    private static final Set<String> BRIDGES =
            Set.of("npm:mcp-remote", "npm:@smithery/cli", "npm:supergateway", "npm:mcp-proxy", "pypi:mcp-proxy");

    private static final Set<String> SCRIPT_RUNNERS = Set.of(
            "npm:tsx",
            "npm:ts-node",
            "npm:node",
            "npm:bun",
            "npm:cross-env",
            "npm:dotenv-cli",
            "npm:env-cmd",
            "npm:@dotenvx/dotenvx",
            "pypi:fastmcp",
            "pypi:mcp",
            "pypi:python");

    private static final Pattern WITH_VALUE = Pattern.compile(
            "-[bcCfipPw]|--(package|from|spec|with(-.*)?|python(-.*)?|cache(-dir)?|(@.*:)?registry|(default-|extra-)?index(-.*)?|find-links|prefix|dir|directory|project|(user)?config(-file)?|loglevel|node-options|call|shell|workspace|before|env-file|exclude-newer|prerelease|resolution|constraints?|overrides?|color|link-mode|pip-args|import-map|cert|location|seed|.*-package|allow-insecure-host)");

    private static final Pattern NPM_SPEC = Pattern.compile("(@?[^@]+)()(?:@(.*))?");
    private static final Pattern PYTHON_SPEC =
            Pattern.compile("([\\w.-]+)\\s*(\\[[^]]*]|)\\s*(?:@|===?(?![^,*]*[,*])|(?=[<>=~!])|$)\\s*(.*)");

    private final String switches;
    private final String packageOptions;

    Runner(String switches, String packageOptions) {
        this.switches = switches;
        this.packageOptions = packageOptions;
    }

    int firstOperand(List<Node.Text> words) {
        int index = 0;
        while (index < words.size() && words.get(index).value().startsWith("-")) {
            String option = words.get(index++).value();
            if (option.equals("--")) {
                break;
            }
            if (!option.contains("=")
                    && !option.matches(switches)
                    && index < words.size()
                    && !words.get(index).value().startsWith("-")) {
                index++;
            }
        }
        return index;
    }

    Start read(List<Node.Text> words, Map<String, String> environment) {
        int operand = firstOperand(words);
        List<Node.Text> options = words.subList(0, operand);
        // Whether it takes a value decides which word is the package, and a wrong guess could show a secret.
        for (int index = 0; index + 1 < operand; index++) {
            String option = options.get(index).value();
            if (option.matches("--?[a-zA-Z][\\w-]*")
                    && !options.get(index + 1).value().startsWith("-")
                    && !WITH_VALUE.matcher(option).matches()) {
                return new Start.Other(
                        Kind.UNREADABLE, "the option " + option + " is unknown, so its package cannot be told");
            }
        }
        List<Node.Text> named = valuesOf(packageOptions, options);
        if (named.isEmpty() && operand == words.size()) {
            return new Start.Other(Kind.UNREADABLE, "its command names no package");
        }
        Node.Text written = named.isEmpty() ? words.get(operand) : named.getFirst();
        if (this == DENO && !written.value().startsWith("npm:")) {
            return new Start.Other(Kind.LOCAL, "a Deno script or module is no npm release");
        }
        Start start = readSpec(written, this == UV && named.isEmpty() ? "@" : "==", environment);
        if (!(start instanceof Start.Published published)) {
            return start;
        }
        if (SCRIPT_RUNNERS.contains(published.name().toString()) && operand + 1 < words.size()) {
            return new Start.Other(Kind.LOCAL, published.name().name() + " runs a local program, which is not scanned");
        }
        boolean more = named.size() > 1 || !valuesOf("-w|--with(-.*)?", options).isEmpty();
        Start.Published whole = published.also(more ? List.of("the other packages that it installs") : List.of());
        return valuesOf("-[if]|--(registry|@.*:registry|(default-|extra-)?index(-url)?|find-links)", options)
                        .isEmpty()
                ? whole
                : whole.blockedBy(OWN_REGISTRY);
    }

    private static List<Node.Text> valuesOf(String names, List<Node.Text> options) {
        List<Node.Text> values = new ArrayList<>();
        for (int index = 0; index < options.size(); index++) {
            Node.Text option = options.get(index);
            List<String> parts = Splitter.on('=').limit(2).splitToList(option.value());
            if (parts.getFirst().matches(names) && parts.size() == 2) {
                values.add(new Node.Text(parts.getLast(), option.offset()));
            } else if (parts.getFirst().matches(names) && index + 1 < options.size()) {
                values.add(options.get(index + 1));
            }
        }
        return values;
    }

    private Start readSpec(Node.Text written, String pythonPin, Map<String, String> environment) {
        Ecosystem ecosystem = this == NODE || this == DENO ? Ecosystem.NPM : Ecosystem.PYPI;
        String expanded = Placeholders.expand(written.value().strip(), environment);
        // An alias, as in name@npm:other@1, installs the other package.
        String prefix = expanded.replaceFirst("(?s)^((?:.*@)?npm:)?.*", "$1");
        Matcher spec =
                (ecosystem == Ecosystem.NPM ? NPM_SPEC : PYTHON_SPEC).matcher(expanded.substring(prefix.length()));
        if (!spec.matches()
                || !PackageName.valid(ecosystem, spec.group(1))
                || expanded.matches(".*\\.(tgz|tar\\.gz|whl|py)")
                || requireNonNullElse(spec.group(3), "").matches("[^$%{]*[:/].*")) {
            return Placeholders.within(expanded) && !expanded.matches("[^@].*[\\\\/].*")
                    ? new Start.Other(Kind.UNREADABLE, "its package is a placeholder that has no value here")
                    : new Start.Other(Kind.LOCAL, "a path, URL or git repository is no registry's release");
        }
        PackageName name = new PackageName(ecosystem, spec.group(1));
        if (BRIDGES.contains(name.toString())) {
            return new Start.Other(Kind.REMOTE, name.name() + " is a bridge to a server that is not scanned");
        }
        String version = requireNonNullElse(spec.group(3), "").strip().replaceFirst("^=?v?(?=\\d)", "");
        boolean open = Placeholders.within(version);
        return new Start.Published(
                name,
                version.isEmpty() || open ? PackageRef.LATEST : version,
                written,
                prefix + spec.group(1) + spec.group(2) + (ecosystem == Ecosystem.NPM ? "@" : pythonPin),
                List.of(),
                open ? "its version is a placeholder that has no value here" : null);
    }
}
