package dev.rugwatch.audit;

import static java.util.stream.Collectors.toSet;

import dev.rugwatch.ecosystem.PackageManager;
import dev.rugwatch.ecosystem.Runners;
import dev.rugwatch.ecosystem.gate.GateAddress;
import dev.rugwatch.model.PackageName;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * How an entry calls its runner.
 *
 * @param program such as `npx`
 * @param options the words between the runner and what it runs
 * @param next the word before which another option can go, with its place among those
 */
record Invocation(
        PackageManager manager,
        Runners.Runner runner,
        String program,
        List<String> options,
        Node.Text next,
        int nextPlace) {
    static final String REGISTRY_OPTIONS =
            "-[if]|--((config\\.)?registry|@.*:registry|(default-|extra-)?index(-url)?|find-links)";

    /** The values of these options, written in one word or in two. */
    List<String> valuesOf(String names) {
        return RunnerArguments.valuesOf(
                        names,
                        options.stream().map(word -> new Node.Text(word, 0)).toList())
                .stream()
                .map(Node.Text::value)
                .toList();
    }

    /** The service whose gate for this server it uses, if it names no other registry. A login is left out. */
    Optional<String> gateSite(PackageName server) {
        Runners.GateOptions gate = runner.gate();
        Set<Optional<String>> sites = valuesOf(REGISTRY_OPTIONS).stream()
                .map(url -> siteOf(url, server))
                .collect(toSet());
        return gate == null || valuesOf(gate.names()).isEmpty() || sites.size() != 1
                ? Optional.empty()
                : sites.iterator().next();
    }

    private Optional<String> siteOf(String url, PackageName server) {
        String plain = url.replaceFirst("^(https?://)[^/]*@", "$1").replaceFirst("/?$", "/");
        int path = plain.indexOf(GateAddress.PREFIX + manager.label() + "/");
        return Optional.of(plain)
                .filter(_ -> path > 0 && plain.matches("https?://.*"))
                .flatMap(_ -> GateAddress.split(plain.substring(path)))
                .filter(split -> split.address().server().equals(server)
                        && split.rest().equals(manager.gate().indexPath()))
                .map(_ -> plain.substring(0, path));
    }
}
