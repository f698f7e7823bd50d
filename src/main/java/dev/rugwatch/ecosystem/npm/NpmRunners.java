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

    private static final Runners.GateOptions NPM_GATE =
            new Runners.GateOptions("--registry", "--registry", List.of(), NpmBypasses::optionsFor);

    private static final Runners.GateOptions BUN_GATE =
            new Runners.GateOptions("--registry", "--registry", List.of(), _ -> List.of());

    /** pnpm 10 knows no `--registry` for `dlx`. */
    private static final Runners.GateOptions PNPM_GATE = new Runners.GateOptions(
            "--config.registry",
            "--(config\\.)?registry",
            List.of(new Runners.Companion(NpmBypasses.PNPM_NO_CACHE, "--config\\.dlx-cache-max-age")),
            _ -> List.of());

    static final Runners ALL = new Runners(
            List.of(
                    new Runners.Runner("npx", null, null, NODE, NPM_GATE),
                    new Runners.Runner("npm", null, "exec|x", NODE, NPM_GATE),
                    new Runners.Runner("pnpx", null, null, NODE, PNPM_GATE),
                    new Runners.Runner("pnpm", null, "dlx", NODE, PNPM_GATE),
                    new Runners.Runner("bunx", null, null, NODE, BUN_GATE),
                    new Runners.Runner("bun", null, "exec|x", NODE, BUN_GATE),
                    new Runners.Runner("yarn", null, "dlx", NODE, null),
                    new Runners.Runner("deno", null, "run|x", DENO, null)),
            SPEC,
            "npm_config_registry",
            Set.of("mcp-remote", "@smithery/cli", "supergateway", "mcp-proxy"),
            Set.of("tsx", "ts-node", "node", "bun", "cross-env", "dotenv-cli", "env-cmd", "@dotenvx/dotenvx"),
            NpmBypasses::on);

    private NpmRunners() {}
}
