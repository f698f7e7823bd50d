package dev.rugwatch.launch;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import com.google.common.collect.Maps;
import dev.rugwatch.knowledge.Browser;
import dev.rugwatch.knowledge.SecretNames;
import dev.rugwatch.model.LaunchPlan;
import dev.rugwatch.model.Words;
import dev.rugwatch.recording.Canary;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Proposes one launch after another, from what the last one said and from the documentation. Pure, and bounded. */
public final class LaunchSearch {
    public static final int MOST_TRIES = 14;

    private static final List<List<String>> STDIO_SPELLINGS = List.of(
            List.of("--stdio"),
            List.of("--transport", "stdio"),
            List.of("stdio"),
            List.of("mcp"),
            List.of("serve"),
            List.of("start"),
            List.of("run"));

    /**
     * What came of a launch that failed.
     *
     * @param output its stderr, what else it wrote to stdout, and any error that it answered with
     * @param listened whether it opened a port
     * @param greeted whether it got as far as the handshake
     */
    public record Failure(String output, boolean listened, boolean greeted) {}

    private static final List<String> HELP = List.of("--help");

    private final Documentation documentation;
    private final Plans plans;
    private final LaunchOptions options;
    private final Set<LaunchPlan> tried = new HashSet<>();
    private final Deque<LaunchPlan> fallbacks = new ArrayDeque<>();

    private @Nullable LaunchPlan furthest;
    private boolean mending = true;
    private boolean greeted;
    private boolean over;

    public LaunchSearch(Documentation documentation, LaunchOptions options) {
        this.documentation = documentation;
        this.options = options;
        plans = new Plans(documentation);
    }

    /** @param otherBins the package's programs besides the usual one, the likeliest first */
    public Optional<LaunchPlan> after(LaunchPlan failed, Failure failure, List<String> otherBins) {
        tried.add(failed);
        if (failed.arguments().equals(HELP)) {
            // Its usage text may name a subcommand that the README does not.
            fallbacks(failed.withArguments(List.of()), failure, complaintsIn(failure.output()), List.of())
                    .forEach(fallbacks::addLast);
            return untried(fallbacks.stream()).filter(_ -> !over && tried.size() < MOST_TRIES);
        }
        if (!greeted && (mending || failure.greeted())) {
            furthest = failed;
            greeted = failure.greeted();
        }
        if (over || tried.size() >= MOST_TRIES) {
            return Optional.empty();
        }
        StartupErrors complaints = complaintsIn(failure.output());
        if (tried.size() == 1 || mending || failure.listened()) {
            // What it has asked for so far is kept when the way of starting it changes.
            fallbacks(failed, failure, complaints, otherBins)
                    .toList()
                    .reversed()
                    .forEach(fallbacks::addFirst);
        }
        Optional<LaunchPlan> mended = untried(mendings(failed, complaints));
        mending &= mended.isPresent()
                && mended.get().environment().size() + mended.get().arguments().size()
                        > failed.environment().size() + failed.arguments().size();
        return mended.or(() -> untried(fallbacks.stream()));
    }

    /** A value that the user gave must not be taken for a name, and so be stored. */
    private StartupErrors complaintsIn(String output) {
        return new StartupErrors(options.canaries().stream()
                .map(Canary::value)
                .reduce(output, (text, value) -> text.replace(value, "")));
    }

    private Optional<LaunchPlan> untried(Stream<LaunchPlan> candidates) {
        return candidates
                .map(options::overriding)
                .filter(plan -> !tried.contains(plan))
                .findFirst();
    }

    /** Ends the search. The launch that got furthest says most about why none works. */
    public Optional<LaunchPlan> giveUp() {
        boolean first = !over;
        over = true;
        return Optional.ofNullable(furthest).filter(_ -> first);
    }

    /**
     * For a server that started, and whose tools then asked for settings. An address is set only if most
     * tools ask for it, since it would take the others away from the hosts that they use by default.
     *
     * @param errors for each tool, what its failed calls said
     */
    public Optional<LaunchPlan> afterCalls(LaunchPlan plan, Collection<String> errors) {
        tried.add(plan);
        List<String> documented = documentation.variableNames();
        Map<String, Long> asked = errors.stream()
                .flatMap(error -> complaintsIn(error).variables(documented).stream()
                        // Error codes are written like variables.
                        .filter(name -> documented.contains(name) || error.matches("(?is).*\\benv.*")))
                .collect(groupingBy(Function.identity(), TreeMap::new, counting()));
        Stream<String> wanted = Maps.filterEntries(
                asked,
                name -> SecretNames.matches(name.getKey())
                        || (Values.isConnection(name.getKey()) && 2 * name.getValue() >= errors.size()))
                .keySet()
                .stream();
        List<String> unnamed = errors.stream()
                .flatMap(error -> complaintsIn(error).unnamedSecret().stream())
                .toList();
        LaunchPlan more =
                2 * unnamed.size() > errors.size() && plan.environment().isEmpty()
                        ? withSecretFromCode(plan, unnamed.getFirst())
                        : adding(plan, wanted);
        // Some check a secret's form only when they come to use it.
        List<StartupErrors> misformed = errors.stream()
                .filter(error -> Words.has(Words.of(error), "token|api key|secret"))
                .map(this::complaintsIn)
                .filter(complaints -> complaints.prefix().isPresent())
                .toList();
        LaunchPlan formed = misformed.isEmpty() || 3 * misformed.size() < errors.size()
                ? more
                : withPrefix(more, misformed.getFirst().prefix().orElseThrow(), misformed.getFirst());
        return untried(Stream.of(errors.stream().anyMatch(Browser::missedIn) ? formed.withBrowser() : formed));
    }

    private LaunchPlan adding(LaunchPlan plan, Stream<String> names) {
        return plan.plusVariables(
                plans.variables(names.filter(name -> !plan.environment().containsKey(name))));
    }

    private Stream<LaunchPlan> mendings(LaunchPlan plan, StartupErrors complaints) {
        return Stream.of(
                        Stream.of(
                                Browser.missedIn(complaints.text()) ? plan.withBrowser() : plan,
                                plan.plusExtras(missingExtras(complaints)),
                                adding(plan, complaints.variables(documentation.variableNames()).stream()),
                                withoutRefused(plan, complaints)),
                        complaints.prefix().map(prefix -> withPrefix(plan, prefix, complaints)).stream(),
                        Stream.of(plan.plusArguments(complaints.flags().stream()
                                .filter(flag -> plan.arguments().stream().noneMatch(word -> word.startsWith(flag)))
                                .flatMap(flag -> flag.equals("--stdio")
                                        ? Stream.of(flag)
                                        : Stream.of(flag, plans.value(flag, "")))
                                .toList())),
                        complaints
                                .argument()
                                .map(name -> plans.value(name, ""))
                                .filter(value -> !plan.arguments().contains(value))
                                .map(value -> plan.plusArguments(List.of(value)))
                                .stream(),
                        complaints.unnamedSecret().stream().map(line -> withSecretFromCode(plan, line)))
                .flatMap(Function.identity());
    }

    /** One at a time, since some secrets switch a server to another mode. */
    private LaunchPlan withSecretFromCode(LaunchPlan plan, String complaint) {
        return adding(
                plan,
                documentation.secretsInCode(complaint).stream()
                        .limit(3)
                        .filter(name -> !plan.environment().containsKey(name))
                        .limit(1));
    }

    private List<String> missingExtras(StartupErrors complaints) {
        return documentation.extras.stream()
                .filter(extra -> complaints.mentions("[" + extra + "]")
                        || (complaints.mentions("No module named") && extra.matches("mcp|mcp.server|server|cli")))
                .toList();
    }

    /** Drops each refused flag with its value. */
    private static LaunchPlan withoutRefused(LaunchPlan plan, StartupErrors complaints) {
        List<String> kept = new ArrayList<>();
        boolean dropping = false;
        for (String word : plan.arguments()) {
            dropping = word.startsWith("-") ? word.startsWith("--") && complaints.refuses(word) : dropping;
            if (!dropping) {
                kept.add(word);
            }
        }
        return plan.withArguments(kept);
    }

    private static LaunchPlan withPrefix(LaunchPlan plan, String prefix, StartupErrors complaints) {
        Map<String, String> secrets = Maps.filterKeys(plan.environment(), SecretNames::matches);
        Map<String, String> named = Maps.filterKeys(secrets, complaints::mentions);
        return plan.plusVariables(Maps.transformValues(named.isEmpty() ? secrets : named, _ -> prefix + "{secret}"));
    }

    private Stream<LaunchPlan> fallbacks(
            LaunchPlan plan, Failure failure, StartupErrors complaints, List<String> otherBins) {
        List<LaunchPlan> examples = Stream.concat(Stream.of(plans.first()), plans.examples().stream())
                .map(example -> example.plusVariables(plan.environment()).plusExtras(plan.extras()))
                .filter(example -> !tried.contains(example))
                .distinct()
                .limit(3)
                .toList();
        List<LaunchPlan> transports = Stream.concat(
                        Stream.of(adding(
                                plan,
                                documentation.variableNames().stream()
                                        .filter(name -> name.matches(".*TRANSPORT(_TYPE|_MODE)?")))),
                        STDIO_SPELLINGS.stream()
                                .filter(words -> mentioned(words, complaints)
                                        || (failure.listened() && words.contains("stdio"))
                                        || words.contains("--stdio"))
                                .sorted(Comparator.comparing(words -> !mentioned(words, complaints)))
                                .map(words -> words.getFirst().startsWith("-")
                                        ? plan.plusArguments(words)
                                        : plan.withArguments(words).plusArguments(plan.arguments())))
                .filter(next -> STDIO_SPELLINGS.stream().noneMatch(plan.arguments()::containsAll))
                .toList();
        Stream<LaunchPlan> rest = Stream.concat(
                otherBins.stream().limit(3).map(plan::withBin),
                Stream.of(
                        adding(
                                plan,
                                documentation.variableNames().stream()
                                        .filter(SecretNames::matches)
                                        .limit(6)),
                        plan.withArguments(List.of()),
                        LaunchPlan.BARE.plusExtras(plan.extras()),
                        plan.withArguments(HELP)));
        return Stream.of(
                        failure.listened() ? transports.stream() : Stream.<LaunchPlan>empty(),
                        examples.stream(),
                        transports.stream(),
                        rest)
                .flatMap(Function.identity());
    }

    /** In its usage text, or after its name in the README. */
    private boolean mentioned(List<String> words, StartupErrors complaints) {
        String word = words.getFirst();
        return word.startsWith("-")
                ? complaints.mentions(word) || documentation.readme.contains(word)
                : Pattern.compile("(?m)(^[\\s│]{1,8}(\\S+ )?|[{,|])" + word + "([ ,|}]|$)")
                                .matcher(complaints.text())
                                .find()
                        || documentation.readme.contains(documentation.name.unscoped() + " " + word);
    }
}
