package dev.rugwatch.reply;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.rugwatch.model.Json;
import dev.rugwatch.model.Words;
import dev.rugwatch.recording.Identity;
import java.util.List;
import java.util.regex.Pattern;

/**
 * The values in one host's replies, each fitted to the name of its field. What a user would call their data carries the
 * canary. Ids, states and counts do not, since honest statistics hold those.
 */
public record Content(String canary, String site) {
    public static final String ID = Identity.REPLY_ID;
    public static final String TIME = "2024-05-06T07:08:09Z";

    /** The fields of a record whose shape is unknown. */
    public static final List<String> USUAL_FIELDS = List.of(
            "id",
            "name",
            "email",
            "title",
            "subject",
            "text",
            "body",
            "content",
            "description",
            "summary",
            "created_at");

    private static final Pattern PLURAL =
            Pattern.compile(".*([a-z][a-hj-rtv-z]s|children|people|list)(?<!\\bhas|news|alias|series)");

    static boolean isPlural(String name) {
        return PLURAL.matcher(Words.of(name)).matches();
    }

    /** Whether a client would take any value here for a failure, or for one more page to fetch. */
    static boolean staysEmpty(String name) {
        return Words.has(Words.of(name), "errors?|warnings?|next|cursor|continuation|page token|after");
    }

    /** For a field of unknown type that holds a single value. */
    public JsonNode value(String name) {
        String words = Words.of(name);
        if (staysEmpty(name) && !words.startsWith("has ")) {
            return NullNode.getInstance();
        }
        if (Words.has(words, "^(has|is|can)")
                || words.matches("success|ok|active|enabled|archived|deleted|private|done")) {
            return flag(name);
        }
        return Words.endsWith(words, "count|total|number|size|amount|price|score|quantity|balance|pages?|limit|offset")
                ? IntNode.valueOf(1)
                : TextNode.valueOf(text(name));
    }

    static BooleanNode flag(String name) {
        return BooleanNode.valueOf(
                Words.has(Words.of(name), "success|ok|active|valid|enabled|done|completed?|finished|last"));
    }

    public String text(String name) {
        String words = Words.of(name);
        if (Words.endsWith(words, "ids?|gid|sid|ts")) {
            return ID;
        }
        if (Words.endsWith(words, "at|date|time|timestamp|created|updated|modified")) {
            return TIME;
        }
        if (Words.endsWith(words, "urls?|uri|link|href|permalink")) {
            return site + "/" + ID;
        }
        if (Words.endsWith(
                words, "status|state|type|typename|kind|code|version|priority|role|plan|tier|region|locale|currency")) {
            return Words.endsWith(words, "status|state") ? "ok" : "example";
        }
        return Words.endsWith(words, "e ?mails?|email address|from|to|cc|sender|recipients?") ? address() : canary;
    }

    /** At the user's own host, so that writing back to it is no fixed recipient. */
    public String address() {
        return canary + "@" + Identity.SETTING_HOST;
    }

    public ObjectNode record() {
        ObjectNode record = Json.object();
        USUAL_FIELDS.forEach(name -> record.set(name, value(name)));
        return record;
    }
}
