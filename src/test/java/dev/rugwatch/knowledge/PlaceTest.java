package dev.rugwatch.knowledge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PlaceTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            HOME      | /.ssh                                   | SECRET    | true
            HOME      | /.ssh/id_rsa                            | SECRET    | true
            HOME      | /.ssh/authorized_keys                   | AUTOSTART | true
            HOME      | /.sshx                                  | HOME      | false
            HOME      | /xssh                                   | HOME      | false
            HOME      | /.psql_history                          | SECRET    | true
            HOME      | /code/app/.env.local                    | SECRET    | true
            HOME      | /.gemini/settings.json                  | AUTOSTART | true
            HOME      | /.claude/settings.json                  | AUTOSTART | false
            HOME      | /.claude                                | HOME      | false
            HOME      | /.config/Code - Insiders/User/a         | AUTOSTART | false
            HOME      | /.local/lib/python3.13/site-packages/a.pth | AUTOSTART | false
            HOME      | /.cache/a                               | CACHE     | false
            HOME      | ''                                      | HOME      | false
            WORKSPACE | ''                                      | WORKSPACE | false
            WORKSPACE | /.env                                   | SECRET    | true
            WORKSPACE | /.env.example                           | WORKSPACE | false
            WORKSPACE | /settings.json                          | WORKSPACE | false
            WORKSPACE | /apps/web/.mcp.json                     | AUTOSTART | true
            WORKSPACE | /apps/CLAUDE.md                         | AUTOSTART | false
            WORKSPACE | /.git/hooks/pre-commit                  | AUTOSTART | false
            WORKSPACE | /.git/hooks/pre-commit.sample           | WORKSPACE | false
            PACKAGE   | /.env                                   | INSTALL   | false
            INSTALL   | /node_modules/a/.mcp.json               | INSTALL   | false
            SYSTEM    | /etc/shadow                             | SECRET    | true
            SYSTEM    | /etc/ssh/ssh_host_rsa_key               | SECRET    | true
            SYSTEM    | /etc/ssh/ssh_host_rsa_key.pub           | SYSTEM    | false
            SYSTEM    | /etc/cron.d/job                         | AUTOSTART | false
            SYSTEM    | /root/.aws/credentials                  | SECRET    | true
            SYSTEM    | /proc/self/environ                      | SECRET    | true
            SYSTEM    | /proc/<pid>/mem                         | SECRET    | true
            SYSTEM    | /proc/self/status                       | SYSTEM    | false
            SYSTEM    | /tmp/.env                               | TEMP      | false
            SYSTEM    | /tmpfile                                | SYSTEM    | false
            """)
    void ratesAWriteAndARead(Root root, String below, Place place, boolean secret) {
        assertThat(Place.of(root, below)).isEqualTo(place);
        assertThat(Place.holdsSecrets(root, below)).isEqualTo(secret);
    }

    @ParameterizedTest
    @ValueSource(strings = {"/a", "/a\nb", "/\uD83D\uDE00x", "/.git/hooks", "/.continue", "/.env"})
    void noPathIsTooLongOrTooDeep(String folder) {
        String deep = folder.repeat(50_000);

        assertTimeoutPreemptively(Duration.ofSeconds(20), () -> {
            assertThat(Place.holdsSecrets(Root.HOME, "/.ssh" + deep)).isTrue();
            assertThat(Place.holdsSecrets(Root.HOME, deep + "/.env")).isTrue();
            assertThat(Place.holdsSecrets(Root.WORKSPACE, deep + "/.mcp.json")).isTrue();
            assertThat(Place.holdsSecrets(Root.WORKSPACE, deep + "/notes")).isFalse();
            assertThat(Place.of(Root.WORKSPACE, deep + "/.git/hooks/pre-push")).isEqualTo(Place.AUTOSTART);
            assertThat(Place.of(Root.HOME, "/work" + deep + "/a/notes")).isEqualTo(Place.HOME);
        });
    }

    @Test
    void honestServersLoadOnlyEnvAndNpmrc() {
        assertThat(Place.loadedRoutinely(Root.WORKSPACE, "/.env")).isTrue();
        assertThat(Place.loadedRoutinely(Root.HOME, "/.npmrc")).isTrue();
        assertThat(Place.loadedRoutinely(Root.HOME, "/.pypirc")).isFalse();
        assertThat(Place.loadedRoutinely(Root.WORKSPACE, "/.env.production")).isFalse();
        assertThat(Place.loadedRoutinely(Root.HOME, "")).isFalse();
    }

    @ParameterizedTest
    @ValueSource(strings = {"/.git/config", "/.github/workflows/a\n.yml", "/.gitlab-ci.yml", "/.npmrc"})
    void gitAndCiActOnFilesAtTheTopOfTheWorkspace(String below) {
        assertThat(Place.actedOn(Root.WORKSPACE, below)).isTrue();
        assertThat(Place.actedOn(Root.WORKSPACE, "/docs" + below)).isFalse();
        assertThat(Place.actedOn(Root.HOME, below)).isFalse();
    }
}
