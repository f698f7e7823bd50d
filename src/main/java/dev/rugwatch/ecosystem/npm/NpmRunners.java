package dev.rugwatch.ecosystem.npm;

import dev.rugwatch.ecosystem.Runners;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** The commands that run a package from an npm registry. */
final class NpmRunners {
    private static final Runners.Options NODE = new Runners.Options(
            "-[yqs]+|--(yes|no|no-.*|quiet|silent|bun|verbose|offline|prefer-\\w+|ignore-\\w+|force|legacy-peer-deps|foreground-scripts|shell-mode)",
            "-p|--package",
            "@",
            "@",
            null);
    private static final Runners.Options DENO = new Runners.Options(
            "(?!(-c|--config|--import-map|--cert|--location|--seed)$).*",
            "",
            "@",
            "@",
            new Runners.Prefix("npm:", "a Deno script or module is no npm release"));

    /** An alias, as in name@npm:other@1, installs the other package. */
    private static final Pattern SPEC = Pattern.compile("((?>(?s:.*@)?npm:|))(@?[^@]+)()(?:@(.*))?");

    static final Runners ALL = new Runners(
            List.of(
                    new Runners.Runner("npx|pnpx|bunx", null, null, NODE),
                    new Runners.Runner("npm|bun", null, "exec|x", NODE),
                    new Runners.Runner("pnpm|yarn", null, "dlx", NODE),
                    new Runners.Runner("deno", null, "run|x", DENO)),
            SPEC,
            "npm_config_registry",
            Set.of("mcp-remote", "@smithery/cli", "supergateway", "mcp-proxy"),
            Set.of("tsx", "ts-node", "node", "bun", "cross-env", "dotenv-cli", "env-cmd", "@dotenvx/dotenvx"));

    private NpmRunners() {}
}
