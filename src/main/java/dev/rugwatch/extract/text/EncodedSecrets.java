package dev.rugwatch.extract.text;

import dev.rugwatch.fact.Value;
import dev.rugwatch.model.PlainText;
import dev.rugwatch.recording.Canary;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Replaces words that hold a secret in some encoding with its label. The labels of a host name are words too. */
public record EncodedSecrets(List<Canary> secrets) {
    private static final List<Pattern> SHORTEST_WORDS_FIRST =
            List.of(Pattern.compile("[^\\s\"',;.]{6,}"), Pattern.compile("[^\\s\"',;]{6,}"));

    public String labelledIn(String text) {
        if (secrets.isEmpty()) {
            return text;
        }
        // A live log cannot wait for text that was made to decode without end.
        CanaryFinder finder = new CanaryFinder(secrets, new Decoder((256 << 10) + 16L * text.length()));
        String result = text;
        for (Pattern words : SHORTEST_WORDS_FIRST) {
            result = words.matcher(result).replaceAll(word -> {
                Set<Canary> found = finder.find(PlainText.toBytes(word.group())).keySet();
                return Matcher.quoteReplacement(
                        found.isEmpty()
                                ? word.group()
                                : Value.supplied(found.stream()
                                                .map(Canary::source)
                                                .toList())
                                        .text());
            });
        }
        return result;
    }
}
