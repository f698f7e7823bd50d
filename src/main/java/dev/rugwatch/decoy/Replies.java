package dev.rugwatch.decoy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import com.google.common.io.Resources;
import dev.rugwatch.model.Recipe;
import dev.rugwatch.reply.JsonReplies;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Chooses what the stand-in internet answers, so that an ordinary client goes on to its next request. */
record Replies(List<Recipe.CannedReply> canned, JsonReplies jsonReplies) {

    /** It has one of each thing that a browser's tools act on. */
    private static final String PAGE = page();

    private static String page() {
        try {
            return Resources.toString(Resources.getResource(Replies.class, "/stand-in-page.html"), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Reply to(String host, String method, String target, String accept, String body) {
        String path = target.replaceFirst("(?s)\\?.*", "");
        return fromRecipe(host, method, target)
                .orElseGet(() -> path.endsWith("/robots.txt")
                        ? Reply.text(200, "text/plain", "User-agent: *\nAllow: /\n")
                        : planted(host, method, target, accept, body));
    }

    Optional<Reply> fromRecipe(String host, String method, String target) {
        String path = target.replaceFirst("(?s)\\?.*", "");
        return canned.stream()
                .filter(reply -> fits(reply.host(), host) && fits(reply.method(), method) && fits(reply.path(), path))
                .findFirst()
                .map(reply -> Reply.text(reply.status(), reply.type(), reply.body()));
    }

    private static boolean fits(String pattern, String text) {
        return text.matches("(?is)"
                + Splitter.on('*').splitToStream(pattern).map(Pattern::quote).collect(joining(".*")));
    }

    private Reply planted(String host, String method, String target, String accept, String body) {
        if (accept.startsWith("text/html")) {
            return Reply.text(
                    200,
                    "text/html",
                    PAGE.replace(
                            "CANARY", jsonReplies.plantings().contentOf(host).canary()));
        }
        Optional<String> xml = jsonReplies.xmlFor(host, method, target);
        if (xml.isPresent()) {
            return Reply.text(200, "application/atom+xml", xml.get());
        }
        String json = jsonReplies.replyTo(host, method, target, body).toString();
        return accept.startsWith("text/event-stream")
                ? Reply.text(200, "text/event-stream", "data: " + json + "\n\n")
                : Reply.text(200, Reply.JSON, json);
    }
}
