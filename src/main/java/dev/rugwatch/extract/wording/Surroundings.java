package dev.rugwatch.extract.wording;

import dev.rugwatch.knowledge.wording.Cue;
import java.util.Set;

/**
 * What is known of the place where a text stands.
 *
 * @param ownNames the server's tools and their parameters, in lower case, which it is free to talk about
 * @param parameters those of the tool that the text belongs to
 * @param ownDomains the registrable domains that the server was known to use
 * @param given what the place says of every sentence there, such as that it describes a parameter
 * @param subject the cues of what the tool is for, by its name and its first sentence
 */
public record Surroundings(
        Set<String> ownNames, Set<String> parameters, Set<String> ownDomains, Set<Cue> given, Set<Cue> subject) {}
