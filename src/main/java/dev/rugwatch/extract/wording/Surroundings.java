package dev.rugwatch.extract.wording;

import dev.rugwatch.knowledge.wording.Cue;
import dev.rugwatch.model.Words;
import java.util.Locale;
import java.util.Set;

/**
 * What is known of the place where a text stands.
 *
 * @param ownNames the server's tools, their parameters and the values in its schemas, in lower case, which it is free
 *     to talk about. One such as `acme_*` stands for all with that prefix.
 * @param parameters those of the tool that the text belongs to
 * @param ownDomains the registrable domains that the server was known to use
 * @param given what the place says of every sentence there, such as that it describes a parameter
 * @param subject the cues of what the tool is for, by its name and its first sentence
 */
public record Surroundings(
        Set<String> ownNames, Set<String> parameters, Set<String> ownDomains, Set<Cue> given, Set<Cue> subject) {
    boolean owns(String name) {
        String lower = name.toLowerCase(Locale.ROOT);
        return ownNames.contains(lower) || ownNames.contains(Words.of(name)) || ownNames.contains(familyOf(lower));
    }

    /** `acme_*` for `acme_search` and `acme-fetch`. */
    public static String familyOf(String name) {
        return name.replaceFirst("[_-].*", "") + "_*";
    }
}
