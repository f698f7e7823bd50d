package dev.rugwatch.ecosystem.pypi;

import dev.rugwatch.ecosystem.Runners;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** The commands that run a package from a Python index. */
final class PythonRunners {
    private static final Runners.Options UV = new Runners.Options(
            "-[qvnU]+|--(no-(?!.*-package).*|quiet|verbose|isolated|offline|refresh|(force-)?reinstall|pre|upgrade|native-tls|system-certs|managed-python|compile-bytecode|preview|lfs)",
            "--from",
            "@",
            "==",
            null);
    private static final Runners.Options PIPX = new Runners.Options(
            "-[qve]+|--(no-cache|quiet|verbose|path|pypackages|editable|system-site-packages|global|fetch-missing-python)",
            "--spec",
            "==",
            "==",
            null);
    private static final Pattern SPEC =
            Pattern.compile("()([\\w.-]+)\\s*(\\[[^]]*]|)\\s*(?:@|===?(?![^,*]*[,*])|(?=[<>=~!])|$)\\s*(.*)");

    static final Runners ALL = new Runners(
            List.of(
                    new Runners.Runner("uvx", null, null, UV),
                    new Runners.Runner("uv", "tool", "run", UV),
                    new Runners.Runner("pipx", null, "run", PIPX)),
            SPEC,
            "(UV|PIP)_(DEFAULT_|EXTRA_)?INDEX(_URL)?",
            Set.of("mcp-proxy"),
            Set.of("fastmcp", "mcp", "python"));

    private PythonRunners() {}
}
