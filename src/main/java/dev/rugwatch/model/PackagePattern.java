package dev.rugwatch.model;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonValue;
import com.google.common.base.Splitter;
import java.util.Locale;
import java.util.regex.Pattern;

/** A package's name in which `*` stands for any text, such as `npm:@scope/*`. */
public record PackagePattern(@JsonValue String text) {
    public static final PackagePattern ALL = new PackagePattern("*");

    public static PackagePattern parse(String given) {
        String text = given.strip();
        if (!text.contains("*")) {
            return new PackagePattern(PackageName.parse(text).toString());
        }
        if (!text.matches("((npm|pypi):)?[\\w@/.~*-]{1,214}")
                || text.chars().filter(character -> character == '*').count() > 4) {
            throw new BadInputException("'" + given + "' is not a package or a pattern such as npm:@scope/*");
        }
        if (text.startsWith("pypi:")) {
            return new PackagePattern(text.toLowerCase(Locale.ROOT).replaceAll("[-_.]+", "-"));
        }
        return new PackagePattern(text.contains(":") || text.startsWith("*") ? text : "npm:" + text);
    }

    public boolean matches(PackageName name) {
        return name.toString()
                .matches(
                        Splitter.on('*').splitToStream(text).map(Pattern::quote).collect(joining(".*")));
    }

    @Override
    public String toString() {
        return text;
    }
}
