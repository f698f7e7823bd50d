package dev.rugwatch.cli;

import static dev.rugwatch.testing.FuzzInput.unlessRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rugwatch.diff.Differ;
import dev.rugwatch.ecosystem.npm.Npm;
import dev.rugwatch.finding.Acknowledgement;
import dev.rugwatch.launch.LaunchOptions;
import dev.rugwatch.model.Json;
import dev.rugwatch.model.PackageName;
import dev.rugwatch.testing.FuzzInput;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Sections: the kind of file, and its content. */
public final class UserFilesFuzzer {
    private UserFilesFuzzer() {}

    public static void fuzzerTestOneInput(byte[] data) throws IOException {
        FuzzInput input = new FuzzInput(data);
        String kind = input.text();
        Path file = input.file();
        switch (kind) {
            case "recipe" ->
                unlessRefused(() -> RecipeFiles.read(List.of(file), LaunchOptions.NONE))
                        .map(overrides ->
                                overrides.of(Npm.name("name")).recipe().digest())
                        .ifPresent(digest -> assertThat(digest).startsWith("sha256:"));
            case "manifest" ->
                unlessRefused(() -> UserFiles.manifest(file))
                        .ifPresent(manifest -> assertThat(
                                        Differ.compare(manifest, manifest).to())
                                .isEqualTo(manifest.subject()));
            case "acknowledgements" ->
                unlessRefused(() -> UserFiles.acknowledgements(file))
                        .ifPresent(all ->
                                all.forEach(one -> assertThat(Json.read(Json.canonical(one), Acknowledgement.class))
                                        .isEqualTo(one)));
            default ->
                unlessRefused(() -> UserFiles.packages(file))
                        .ifPresent(names -> assertThat(names)
                                .allMatch(name ->
                                        PackageName.parse(name.toString()).equals(name)));
        }
    }
}
