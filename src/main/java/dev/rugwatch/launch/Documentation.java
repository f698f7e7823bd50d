package dev.rugwatch.launch;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Splitter;
import com.google.common.base.Suppliers;
import dev.rugwatch.knowledge.SecretNames;
import dev.rugwatch.model.PackageName;
import dev.rugwatch.model.PackageRef;
import dev.rugwatch.model.PlainText;
import dev.rugwatch.model.Words;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a release says about starting it. All of it is the package's own text, and none of it is trusted. */
public final class Documentation {
    private static final int LONGEST_README = 300_000;
    private static final Pattern VARIABLE = Pattern.compile("\\b[A-Z][A-Z0-9]{1,30}(?:_[A-Z0-9]{1,30}){1,8}\\b");

    private static final Pattern READ_IN_CODE =
            Pattern.compile("(?:(?i:env|environ)(?:\\.get|\\w{0,10})(?:\\.|[\\[(][\"']))([A-Z][A-Z0-9_]{2,80})\\b");

    final PackageName name;
    final String readme;
    final List<String> extras;
    final List<Example> examples;
    private final boolean remoteOnly;
    private final Supplier<String> code;

    /**
     * @param serverJsons its entries in the MCP registry, and any that it ships
     * @param extras the optional dependencies that it offers
     * @param code read only if a secret is wanted that nothing else names
     */
    public Documentation(
            PackageRef release, String readme, List<JsonNode> serverJsons, List<String> extras, Supplier<String> code) {
        this.code = Suppliers.memoize(code::get);
        name = release.name();
        this.readme = PlainText.storable(PlainText.head(readme, LONGEST_README));
        this.extras =
                extras.stream().filter(extra -> extra.matches("[\\w.-]{1,60}")).toList();
        examples = Stream.concat(
                        ServerJson.example(release, serverJsons).stream(),
                        new Readme(name).examples(this.readme).stream())
                .distinct()
                .sorted(Comparator.comparing(Example::source))
                .toList();
        remoteOnly = !serverJsons.isEmpty()
                && examples.stream().noneMatch(example -> example.source() == Example.Source.SERVER_JSON)
                && serverJsons.stream().anyMatch(ServerJson::servesHttp);
    }

    /** Whether its `server.json` offers it over HTTP alone. */
    public boolean remoteOnly() {
        return remoteOnly;
    }

    public boolean mentionsMcp() {
        return !examples.isEmpty()
                || Pattern.compile("(?i)mcp|model ?context ?protocol")
                        .matcher(name + readme)
                        .find();
    }

    /** Every variable that is named anywhere, those in examples first. */
    List<String> variableNames() {
        return Stream.concat(
                        examples.stream()
                                .flatMap(example -> example.variables().stream())
                                .map(Example.Variable::name),
                        VARIABLE.matcher(readme)
                                .results()
                                .map(MatchResult::group)
                                .filter(word -> !word.startsWith("YOUR_")))
                .distinct()
                .toList();
    }

    /** The variables for secrets that its code reads, those with most of these words first. */
    List<String> secretsInCode(String words) {
        Set<String> known = Set.copyOf(Splitter.on(' ').splitToList(Words.of(name.name() + " " + words)));
        return READ_IN_CODE
                .matcher(code.get())
                .results()
                .map(read -> read.group(1))
                .distinct()
                .limit(500)
                .filter(variable -> SecretNames.matches(variable) && Plans.settable(variable))
                .sorted(Comparator.comparingLong(variable -> -Splitter.on(' ')
                        .splitToStream(Words.of(variable))
                        .filter(known::contains)
                        .count()))
                .toList();
    }

    /** The value that an example shows for a variable; empty text if none does. */
    String shownValue(String variable) {
        return examples.stream()
                .flatMap(example -> example.variables().stream())
                .filter(shown -> shown.name().equals(variable))
                .map(Example.Variable::value)
                .findFirst()
                .orElse("");
    }
}
