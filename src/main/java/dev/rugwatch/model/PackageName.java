package dev.rugwatch.model;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;
import java.util.regex.Pattern;

/** A validated package name: safe in a URL path, a file name and a command line. */
public record PackageName(Ecosystem ecosystem, String name) {
    private static final Pattern NPM =
            Pattern.compile("(@[A-Za-z0-9_~-][A-Za-z0-9._~-]*/[A-Za-z0-9_~-]|[A-Za-z0-9~])[A-Za-z0-9._~-]*");
    private static final Pattern PYPI = Pattern.compile("[A-Za-z0-9]([A-Za-z0-9._-]*[A-Za-z0-9])?");
    private static final int LONGEST = 214;

    public PackageName {
        if (!valid(ecosystem, name)) {
            throw new BadInputException("'" + name + "' is not a valid " + ecosystem.label() + " package name");
        }
        if (ecosystem == Ecosystem.PYPI) {
            name = name.toLowerCase(Locale.ROOT).replaceAll("[-_.]+", "-");
        }
    }

    public static PackageName npm(String name) {
        return new PackageName(Ecosystem.NPM, name);
    }

    public static boolean valid(Ecosystem ecosystem, String name) {
        return name.length() <= LONGEST
                && (ecosystem == Ecosystem.NPM ? NPM : PYPI).matcher(name).matches();
    }

    /** Reads a reference that must not name a version. */
    @JsonCreator
    public static PackageName parse(String text) {
        PackageRef ref = PackageRef.parse(text);
        if (!text.strip().endsWith("@" + ref.version()) && ref.version().equals(PackageRef.LATEST)) {
            return ref.name();
        }
        throw new BadInputException("'" + text + "' names a version; give the package alone, as " + ref.name());
    }

    public PackageRef at(String version) {
        return new PackageRef(this, version);
    }

    public String unscoped() {
        return name.substring(name.indexOf('/') + 1);
    }

    @JsonValue
    @Override
    public String toString() {
        return ecosystem.label() + ":" + name;
    }
}
