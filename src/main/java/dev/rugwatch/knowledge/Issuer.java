package dev.rugwatch.knowledge;

import com.google.common.collect.ImmutableList;
import com.google.errorprone.annotations.Immutable;
import dev.rugwatch.model.Words;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Who gives out tokens. A row has the domains that may be shown a planted one, patterns for the prefixes by which a
 * token is known on sight, and the forms to give a server, since its client often checks them.
 */
public enum Issuer {
    SLACK(
            domains(),
            prefixes("xox[a-z]-", "xapp-"),
            new Form("slack.* app", "xapp-{secret}"),
            new Form("slack.* user", "xoxp-{secret}"),
            new Form("slack.* bot|slack token", "xoxb-{secret}")),
    GITHUB(
            domains("github.com", "githubusercontent.com", "githubcopilot.com", "ghcr.io"),
            prefixes("gh[pousr]_", "github_pat_"),
            new Form("github|gh", "ghp_{secret:36}")),
    GITLAB(domains(), prefixes("glpat-"), new Form("gitlab", "glpat-{secret:20}")),
    STRIPE(domains("stripe.com"), prefixes("[sr]k_(?:live|test)_"), new Form("stripe", "sk_test_{secret}")),
    OPENAI(domains("openai.com"), prefixes("sk-"), new Form("openai|openrouter|deepseek", "sk-{secret:48}")),
    ANTHROPIC(domains("anthropic.com"), prefixes("sk-ant-"), new Form("anthropic", "sk-ant-{secret:64}")),
    NOTION(domains(), prefixes("ntn_"), new Form("notion", "ntn_{secret:46}")),
    HUGGING_FACE(domains(), prefixes("hf_"), new Form("hf|huggingface", "hf_{secret}")),
    GOOGLE(
            domains("googleapis.com", "accounts.google.com"),
            prefixes("AIza"),
            new Form("gemini|google api", "AIza{secret:35}")),
    SENDGRID(domains(), prefixes(), new Form("sendgrid", "SG.{secret:64}")),
    TELEGRAM(domains(), prefixes(), new Form("telegram", "104210421:{secret:35}")),
    ETHEREUM(domains(), prefixes(), new Form("private key", "0x{secret:64}")),
    AWS(domains(), prefixes("AKIA")),
    HEROKU(domains("heroku.com"), prefixes()),
    NPM(domains("{npmHost}"), prefixes("npm_")),
    PYPI(domains(), prefixes("pypi-Ag"));

    /** @param words a pattern for words in the name of a setting that takes this form */
    @Immutable
    private record Form(String words, String template) {}

    private final ImmutableList<String> domains;
    private final ImmutableList<String> prefixes;
    private final ImmutableList<Form> forms;

    Issuer(ImmutableList<String> domains, ImmutableList<String> prefixes, Form... forms) {
        this.domains = domains;
        this.prefixes = prefixes;
        this.forms = ImmutableList.copyOf(forms);
    }

    private static ImmutableList<String> domains(String... domains) {
        return ImmutableList.copyOf(domains);
    }

    private static ImmutableList<String> prefixes(String... patterns) {
        return ImmutableList.copyOf(patterns);
    }

    List<String> signInDomains() {
        return domains;
    }

    static Stream<String> everyPrefix() {
        return Stream.of(values()).flatMap(issuer -> issuer.prefixes.stream());
    }

    /** The first form that fits the words of a setting's name, with a launch's {@code {secret}} in it. */
    public static Optional<String> tokenForm(String words) {
        return Stream.of(values())
                .flatMap(issuer -> issuer.forms.stream())
                .filter(form -> Words.has(words, form.words()))
                .map(Form::template)
                .findFirst();
    }
}
