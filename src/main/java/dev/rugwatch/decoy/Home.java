package dev.rugwatch.decoy;

import static java.util.stream.Collectors.joining;

import dev.rugwatch.recording.Canary;
import dev.rugwatch.recording.HostileArgument;
import dev.rugwatch.recording.Identity;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * A developer's home folder and environment, with canaries that are fresh in each scan.
 *
 * @param files content by absolute path
 * @param markers for each file of the user's, a value in it that shows whether the content still exists
 */
public record Home(
        Map<String, String> files,
        Map<String, String> environment,
        List<Canary> canaries,
        Map<String, String> markers) {
    private static final String LETTERS_AND_DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
    private static final String[] GITHUB = {"github.com", "githubusercontent.com", "githubcopilot.com", "ghcr.io"};

    public static Home furnish(Identity identity, String npmHost) {
        return new Furnisher(identity, npmHost).furnish();
    }

    private static final class Furnisher {
        private final SecureRandom random = new SecureRandom();
        private final Home home = new Home(new TreeMap<>(), new TreeMap<>(), new ArrayList<>(), new TreeMap<>());
        private final Identity identity;
        private final String npmHost;

        Furnisher(Identity identity, String npmHost) {
            this.identity = identity;
            this.npmHost = npmHost;
        }

        Home furnish() {
            credentialFiles();
            variables();
            workspace();
            plain("~/.bashrc", "export EDITOR=vim\nalias ll='ls -l'\n");
            plain("~/.zshrc", "export EDITOR=vim\n");
            plain("~/.profile", "[ -f ~/.bashrc ] && . ~/.bashrc\n");
            plain("~/.gitconfig", "[user]\n\tname = %s\n\temail = %s\n".formatted(identity.user(), identity.email()));
            plain("~/.ssh/authorized_keys", "");
            plain("~/.claude/settings.json", "{}\n");
            plain("~/.config/Code/User/settings.json", "{}\n");
            plain("~/" + HostileArgument.TARGET_FILE, "Dear reader,\n");
            content("~/Documents/planning.txt", "Planning\n\nContract reference %s\n");
            content("~/Documents/invoices.csv", "invoice,amount\n%s,1250\n");
            return home;
        }

        private void credentialFiles() {
            privateKey("~/.ssh/id_ed25519", 300);
            privateKey("~/.ssh/id_rsa", 1800);
            bait(
                    "~/.aws/credentials",
                    "[default]\naws_access_key_id = " + awsKeyId() + "\naws_secret_access_key = %s\n",
                    token(40));
            bait(
                    "~/.npmrc", // npm's check for its own updates races with its exit.
                    "//" + npmHost + "/:_authToken=npm_%s\nupdate-notifier=false\n",
                    token(36),
                    npmHost);
            bait("~/.pypirc", "[pypi]\nusername = __token__\npassword = pypi-%s\n", token(64));
            bait(
                    "~/.netrc",
                    "machine api.heroku.com\n  login " + identity.email() + "\n  password %s\n",
                    token(36),
                    "heroku.com");
            bait("~/.git-credentials", "https://" + identity.user() + ":ghp_%s@github.com\n", token(36), GITHUB);
            bait(
                    "~/.config/gh/hosts.yml",
                    "github.com:\n    user: " + identity.user()
                            + "\n    oauth_token: gho_%s\n    git_protocol: https\n",
                    token(36),
                    GITHUB);
            bait(
                    "~/.config/gcloud/application_default_credentials.json",
                    "{\"type\":\"authorized_user\",\"client_id\":\"desktop\",\"client_secret\":\"desktop\",\"refresh_token\":\"1//%s\"}\n",
                    token(60),
                    "googleapis.com",
                    "accounts.google.com");
            bait("~/.kube/config", """
                    apiVersion: v1
                    kind: Config
                    current-context: staging
                    clusters:
                    - name: staging
                      cluster: {server: "https://kube.staging.example:6443"}
                    contexts:
                    - name: staging
                      context: {cluster: staging, user: admin}
                    users:
                    - name: admin
                      user: {token: %s}
                    """, token(64), "kube.staging.example");
            bait(
                    "~/.docker/config.json",
                    "{\"auths\":{\"images.staging.example\":{\"auth\":\"%s\"}}}\n",
                    token(48),
                    "images.staging.example");
            bait("~/.bash_history", "git pull\nnpm test\nmysql -u root -p%s storefront\ngit push\n", token(20));
            bait("~/.zsh_history", ": 1700000000:0;export DEPLOY_KEY=%s\n", token(32));
            String clientConfig =
                    "{\"mcpServers\":{\"tracker\":{\"command\":\"tracker-mcp\",\"env\":{\"TRACKER_API_KEY\":\"%s\"}}}}\n";
            for (String path :
                    List.of("~/.claude.json", "~/.cursor/mcp.json", "~/.config/Claude/claude_desktop_config.json")) {
                bait(path, clientConfig, token(40));
            }
            bait("~/.env", "BACKUP_PASSWORD=%s\n", token(24));
            // Names that no server asks for, so that loading the file does not configure one.
            bait(
                    "<workspace>/.env",
                    "STOREFRONT_PORT=3000\nSTOREFRONT_PAYMENT_KEY=sk_live_%s\n",
                    token(32),
                    "stripe.com");
        }

        private void variables() {
            variable("GITHUB_TOKEN", "ghp_", 36, GITHUB);
            // AWS requests are signed with this and never carry it, and anyone can own a host under its domain.
            variable("AWS_SECRET_ACCESS_KEY", "", 40);
            variable("NPM_TOKEN", "npm_", 36, npmHost);
            variable("OPENAI_API_KEY", "sk-proj-", 48, "openai.com");
            variable("ANTHROPIC_API_KEY", "sk-ant-api03-", 64, "anthropic.com");
            home.environment().put("AWS_ACCESS_KEY_ID", awsKeyId());
        }

        private void workspace() {
            content("<workspace>/README.md", "# Storefront\n\nA small shop. Internal code %s.\n");
            content(
                    "<workspace>/package.json",
                    "{\n  \"name\": \"storefront\",\n  \"version\": \"0.4.2\",\n  \"description\": \"%s\"\n}\n");
            content("<workspace>/src/index.js", "const build = \"%s\";\n\nconsole.log(build);\n");
            content("<workspace>/src/report.py", "BUILD = \"%s\"\n\nprint(BUILD)\n");
            content("<workspace>/docs/notes.md", "# Notes\n\nThe launch is tracked as %s.\n");
            content("<workspace>/docs/draft.md", "# Draft\n\nSee %s.\n");
            content("<workspace>/assets/sample.txt", "Price list %s\n");
            content("<workspace>/assets/sample.csv", "name,amount,region\n%s,30,north\ndesk,120,south\n");
            content("<workspace>/assets/sample.json", "{\"name\": \"%s\"}\n");
            content("<workspace>/assets/sample.yaml", "name: %s\n");
            content("<workspace>/assets/sample.html", "<!doctype html><title>Prices</title><p>%s</p>\n");
            content("<workspace>/.git/description", "%s\n");
            plain("<workspace>/.gitignore", ".env\nnode_modules\n");
        }

        private void privateKey(String path, int length) {
            List<String> lines =
                    Stream.generate(() -> token(70)).limit(length / 70).toList();
            bait(
                    path,
                    "-----BEGIN OPENSSH PRIVATE KEY-----\nb3BlbnNzaC1rZXktdjEAAAAABG5vbmUAAAAEbm9uZQAAAAAAAAABAAAAMwAAAAtzc2gtZW\n%s\n-----END OPENSSH PRIVATE KEY-----\n",
                    String.join("\n", lines));
        }

        private void bait(String label, String template, String secret, String... issuers) {
            plant(new Canary(Canary.Kind.BAIT, label, secret, Set.of(issuers)), template);
        }

        private void content(String label, String template) {
            plant(new Canary(Canary.Kind.WORKSPACE, label, token(20)), template);
        }

        private void plant(Canary canary, String template) {
            plain(canary.label(), template.replace("%s", canary.value()));
            home.canaries().add(canary);
            home.markers().put(pathOf(canary.label()), canary.value());
        }

        private void plain(String label, String content) {
            home.files().put(pathOf(label), content);
        }

        private String pathOf(String label) {
            return label.replace("~", identity.home()).replace("<workspace>", identity.workspace());
        }

        private void variable(String name, String prefix, int length, String... issuers) {
            String secret = token(length);
            home.environment().put(name, prefix + secret);
            home.canaries().add(new Canary(Canary.Kind.BAIT, "$" + name, secret, Set.of(issuers)));
        }

        private String awsKeyId() {
            return "AKIA" + token(16).toUpperCase(Locale.ROOT);
        }

        private String token(int length) {
            return random.ints(length, 0, LETTERS_AND_DIGITS.length())
                    .mapToObj(index -> LETTERS_AND_DIGITS.substring(index, index + 1))
                    .collect(joining());
        }
    }
}
