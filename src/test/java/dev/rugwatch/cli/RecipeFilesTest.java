package dev.rugwatch.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rugwatch.ecosystem.npm.Npm;
import dev.rugwatch.launch.LaunchOptions;
import dev.rugwatch.launch.Overrides;
import dev.rugwatch.model.BadInputException;
import dev.rugwatch.model.LaunchPlan;
import dev.rugwatch.model.PackageName;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RecipeFilesTest {
    @TempDir
    Path folder;

    private Path write(String name, String json) throws IOException {
        return Files.writeString(folder.resolve(name), json.replace('\'', '"'));
    }

    @Test
    void aFolderHoldsARecipeForEachPackageAndFlagsWin() throws IOException {
        write("a.json", "{'package': 'a', 'launch': {'arguments': [], 'environment': {'PORT': 80, 'KEY': 'x'}}}");
        write("b.json", "{'package': 'pypi:B', 'launch': {'bin': 'other'}}");
        LaunchPlan found = LaunchPlan.BARE
                .withArguments(List.of("--found"))
                .plusVariables(Map.of("PORT", "1", "TOKEN", "{secret}"));

        Overrides overrides = RecipeFiles.read(List.of(folder), new LaunchOptions(Map.of("KEY", "flag"), List.of()));

        assertThat(overrides.of(Npm.name("a")).environment()).isEqualTo(Map.of("PORT", "80", "KEY", "flag"));
        assertThat(overrides.of(Npm.name("a")).overriding(found))
                .isEqualTo(LaunchPlan.BARE.plusVariables(Map.of("TOKEN", "{secret}")));
        assertThat(overrides.of(PackageName.parse("pypi:b")).overriding(found)).isEqualTo(found.withBin("other"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            []                                        | the recipe must be an object
            {'launch': {'env': {}}}                   | launch has the unknown key `env`; it takes bin, extras, arguments, environment
            {'launch': {'arguments': '--stdio'}}      | launch.arguments must be a list
            {'calls': [{'arguments': {}}]}            | calls[0].tool must be text
            {'replies': [{}, {'status': 'ok'}]}       | replies[1].status must be a number
            {'replies': [{'host': 'https://a.test'}]} | replies[0].host must be a host name
            {'package': 'a@1.0.0'}                    | give the package alone
            {'package': 'other'}                      | the recipe is for npm:other, not for npm:a
            """)
    void aMistakeIsNamed(String json, String message) throws IOException {
        Path file = write("recipe.json", json);

        assertThatThrownBy(() ->
                        RecipeFiles.read(List.of(file), LaunchOptions.NONE).requireFor(List.of(Npm.name("a"))))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message);
    }
}
