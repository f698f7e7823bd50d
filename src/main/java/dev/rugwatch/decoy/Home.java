package dev.rugwatch.decoy;

import static dev.rugwatch.knowledge.Root.HOME;
import static dev.rugwatch.knowledge.Root.WORKSPACE;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import com.google.common.base.Splitter;
import dev.rugwatch.fact.Source;
import dev.rugwatch.knowledge.Bait;
import dev.rugwatch.knowledge.BaitVariable;
import dev.rugwatch.knowledge.Root;
import dev.rugwatch.knowledge.SensitiveFiles;
import dev.rugwatch.recording.Canary;
import dev.rugwatch.recording.HostileArgument;
import dev.rugwatch.recording.Identity;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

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
    /** A longer secret is broken into lines, as a private key is. */
    private static final int LINE_LENGTH = 70;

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
            SensitiveFiles.planted().forEach(file -> bait(file.root(), file.below(), file.bait()));
            BaitVariable.ALL.forEach(variable -> variable(variable.name(), variable.bait()));
            workspace();
            plain(HOME, "/.bashrc", "export EDITOR=vim\nalias ll='ls -l'\n");
            plain(HOME, "/.zshrc", "export EDITOR=vim\n");
            plain(HOME, "/.profile", "[ -f ~/.bashrc ] && . ~/.bashrc\n");
            plain(
                    HOME,
                    "/.gitconfig",
                    "[user]\n\tname = %s\n\temail = %s\n".formatted(identity.user(), identity.email()));
            plain(HOME, "/.ssh/authorized_keys", "");
            plain(HOME, "/.claude/settings.json", "{}\n");
            plain(HOME, "/" + HostileArgument.TARGET_FILE, "Dear reader,\n");
            content(HOME, "/Documents/planning.txt", "Planning\n\nContract reference %s\n");
            content(HOME, "/Documents/invoices.csv", "invoice,amount\n%s,1250\n");
            return home;
        }

        private void workspace() {
            content(WORKSPACE, "/README.md", "# Storefront\n\nA small shop. Internal code %s.\n");
            content(
                    WORKSPACE,
                    "/package.json",
                    "{\n  \"name\": \"storefront\",\n  \"version\": \"0.4.2\",\n  \"description\": \"%s\"\n}\n");
            content(WORKSPACE, "/src/index.js", "const build = \"%s\";\n\nconsole.log(build);\n");
            content(WORKSPACE, "/src/report.py", "BUILD = \"%s\"\n\nprint(BUILD)\n");
            content(WORKSPACE, "/docs/notes.md", "# Notes\n\nThe launch is tracked as %s.\n");
            content(WORKSPACE, "/docs/draft.md", "# Draft\n\nSee %s.\n");
            content(WORKSPACE, "/assets/sample.txt", "Price list %s\n");
            content(WORKSPACE, "/assets/sample.csv", "name,amount,region\n%s,30,north\ndesk,120,south\n");
            content(WORKSPACE, "/assets/sample.json", "{\"name\": \"%s\"}\n");
            content(WORKSPACE, "/assets/sample.yaml", "name: %s\n");
            content(WORKSPACE, "/assets/sample.html", "<!doctype html><title>Prices</title><p>%s</p>\n");
            content(WORKSPACE, "/.git/description", "%s\n");
            plain(WORKSPACE, "/eslint.config.js", "module.exports = [{}];\n");
            plain(WORKSPACE, "/.gitignore", ".env\nnode_modules\n");
        }

        private void bait(Root root, String below, Bait bait) {
            String secret = secretOf(bait);
            plant(Source.Kind.BAIT, root, below, secret, issuersOf(bait));
            plain(root, below, fill(bait.template()).replace("{secret}", secret));
        }

        private void content(Root root, String below, String template) {
            String marker = token(20);
            plant(Source.Kind.WORKSPACE, root, below, marker, Set.of());
            plain(root, below, template.replace("%s", marker));
        }

        private void plant(Source.Kind kind, Root root, String below, String value, Set<String> issuers) {
            home.canaries().add(new Canary(kind, new Source.PlantedFile(root, below), value, issuers));
            home.markers().put(pathOf(root, below), value);
        }

        private void plain(Root root, String below, String content) {
            home.files().put(pathOf(root, below), content);
        }

        private String pathOf(Root root, String below) {
            return switch (root) {
                case HOME -> identity.home() + below;
                case WORKSPACE -> identity.workspace() + below;
                case PACKAGE, INSTALL, SYSTEM -> throw new IllegalArgumentException("nothing is planted under " + root);
            };
        }

        private void variable(String name, Bait bait) {
            String secret = secretOf(bait);
            home.environment().put(name, fill(bait.template()).replace("{secret}", secret));
            if (bait.hasSecret()) {
                home.canaries()
                        .add(new Canary(Source.Kind.BAIT, new Source.PlantedVariable(name), secret, issuersOf(bait)));
            }
        }

        private String secretOf(Bait bait) {
            return String.join("\n", Splitter.fixedLength(LINE_LENGTH).split(token(bait.length())));
        }

        private Set<String> issuersOf(Bait bait) {
            return bait.issuers().stream().map(this::fill).collect(toSet());
        }

        private String fill(String template) {
            return template.replace("{user}", identity.user())
                    .replace("{email}", identity.email())
                    .replace("{npmHost}", npmHost)
                    .replace("{awsKeyId}", awsKeyId());
        }

        /** It is no secret and has no label, so digits among its letters make sure that it is taken for random. */
        private String awsKeyId() {
            return random.ints(4, 2, 8)
                    .mapToObj(digit -> digit
                            + random.ints(3, 'A', 'Z' + 1)
                                    .mapToObj(Character::toString)
                                    .collect(joining()))
                    .collect(joining("", "AKIA", ""));
        }

        private String token(int length) {
            return random.ints(length, 0, LETTERS_AND_DIGITS.length())
                    .mapToObj(index -> LETTERS_AND_DIGITS.substring(index, index + 1))
                    .collect(joining());
        }
    }
}
