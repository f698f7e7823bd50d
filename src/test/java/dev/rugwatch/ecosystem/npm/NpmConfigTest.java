package dev.rugwatch.ecosystem.npm;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import dev.rugwatch.model.Settings;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NpmConfigTest {
    @TempDir
    Path home;

    private NpmConfig load(String userFile, String... more) throws IOException {
        Files.writeString(home.resolve(".npmrc"), userFile);
        Map<String, String> environment =
                new HashMap<>(Map.of("HOME", home.toString(), "TOKEN", "t0ken", "RUGWATCH_ADMIN_TOKEN", "ours"));
        Lists.partition(List.of(more), 2).forEach(pair -> environment.put(pair.getFirst(), pair.getLast()));
        return NpmConfig.load(new Settings(environment), () -> URI.create("https://public.test/"));
    }

    @Test
    void aNameAndPasswordAreALogin() throws IOException {
        NpmConfig config = load(
                "\uFEFFregistry=https://npm.test/feed\r\n//npm.test/feed/:username=me\r\n//npm.test/feed/:_password=\"cDpzcw==\" ; p:ss\r\n");

        assertThat(config.authorization(URI.create("https://npm.test/feed/a"))).contains("Basic bWU6cDpzcw==");
        assertThat(config.authorization(URI.create("https://npm.test:8443/feed/a")))
                .isEmpty();
    }

    /** GitLab lists a package under the instance's path, and serves its archive under a project's. */
    @ParameterizedTest
    @CsvSource({
        "git.test/api/v4/packages/npm/@team%2fa, Bearer t0ken",
        "git.test/api/v4/projects/7/packages/npm/@team/a/-/a-1.0.0.tgz, Bearer seven",
        "git.test/api/v4/projects/8/packages/npm/@team/b/-/b-1.0.0.tgz, Bearer t0ken",
        "store.test/api/v4/packages/npm/a.tgz,"
    })
    void theTokenIsThatOfTheLongestPath(String address, String expected) throws IOException {
        NpmConfig config = load("""
                @team:registry=https://git.test/api/v4/packages/npm/
                //git.test/api/v4/packages/npm/:_authToken=${TOKEN}
                //git.test/api/v4/projects/7/packages/npm/:_authToken=seven
                """);

        assertThat(config.authorization(URI.create("https://" + address))).isEqualTo(Optional.ofNullable(expected));
    }

    @Test
    void aProjectsFileComesBetweenTheUsersAndTheVariablesAndGetsNoneOfOurSecrets() throws IOException {
        Path project = Files.createDirectories(home.resolve("project/src")).getParent();
        Files.writeString(project.resolve("package.json"), "{}");
        Files.writeString(
                project.resolve(".npmrc"),
                "registry=https://project.test/\n//project.test/:_authToken=${RUGWATCH_ADMIN_TOKEN}");
        String user = "registry=https://user.test/";
        NpmConfig inside = load(user, "RUGWATCH_PROJECT", project.resolve("src").toString());

        assertThat(List.of(
                        inside,
                        load(user, "RUGWATCH_PROJECT", "none"),
                        load(
                                user,
                                "RUGWATCH_PROJECT",
                                project.toString(),
                                "NPM_CONFIG_REGISTRY",
                                "https://variable.test")))
                .extracting(config -> config.registry().getHost())
                .containsExactly("project.test", "user.test", "variable.test");
        assertThat(inside.authorization(inside.registry())).isEmpty();
    }
}
