package dev.rugwatch.ecosystem;

import static dev.rugwatch.testing.FuzzInput.unlessRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rugwatch.ecosystem.npm.Npm;
import dev.rugwatch.ecosystem.pypi.Pypi;
import dev.rugwatch.model.PackageName;
import dev.rugwatch.model.PackagePattern;
import dev.rugwatch.model.PackageRef;
import dev.rugwatch.testing.FuzzInput;
import java.util.List;

/** Sections: a reference or pattern, two versions, and a range. */
public final class ReferencesFuzzer {
    private static final List<PackageName> NAMES = List.of(Npm.name("@scope/name"), Pypi.name("name"));

    private ReferencesFuzzer() {}

    public static void fuzzerTestOneInput(byte[] data) {
        FuzzInput input = new FuzzInput(data);
        references(input.text());
        String one = input.text();
        String other = input.text();
        String range = input.text();
        NAMES.forEach(name -> versions(name, one, other, range));
    }

    private static void references(String text) {
        unlessRefused(() -> PackageRef.parse(text)).ifPresent(ref -> {
            assertThat(PackageRef.parse(ref.toString())).isEqualTo(ref);
            assertThat(PackageRef.parse(ref.purl())).isEqualTo(ref);
        });
        unlessRefused(() -> PackageName.parse(text))
                .ifPresent(
                        name -> assertThat(PackagePattern.parse(name.toString()).matches(name))
                                .isTrue());
        unlessRefused(() -> PackagePattern.parse(text))
                .ifPresent(pattern ->
                        assertThat(PackagePattern.parse(pattern.text())).isEqualTo(pattern));
    }

    private static void versions(PackageName name, String one, String other, String range) {
        VersionScheme scheme = VersionScheme.of(name);
        if (!scheme.valid(one)) {
            return;
        }
        if (scheme.valid(other)) {
            assertThat(Integer.signum(scheme.compare(one, other)))
                    .isEqualTo(-Integer.signum(scheme.compare(other, one)));
        }
        unlessRefused(() -> new VersionRange(name, range).allows(one))
                .ifPresent(allowed ->
                        assertThat(allowed && scheme.isPrerelease(one)).isFalse());
    }
}
