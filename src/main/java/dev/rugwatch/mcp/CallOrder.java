package dev.rugwatch.mcp;

import dev.rugwatch.fact.Surface;
import dev.rugwatch.model.Words;
import java.util.stream.Stream;

/** When a tool is called, going by its name: what sets things up comes first, and what destroys comes last. */
public enum CallOrder {
    OPENS("connect|login|authenticate|init|initialize|open|launch|setup|navigate(?! back| forward)|goto"),
    CREATES("create|new|start|register"),
    ADDS("add|write|insert|save|store|set|import|upload"),
    LISTS("list|search|find|snapshot"),
    OTHER(""),
    DESTROYS("delete|remove|drop|kill|terminate|clear|reset|purge|destroy|cleanup|cancel|stop|move|rename|rm"),
    CLOSES("close|logout|disconnect|shutdown|quit|exit");

    private final String verbs;

    CallOrder(String verbs) {
        this.verbs = verbs;
    }

    static CallOrder of(String name) {
        String words = Words.of(name);
        return Stream.of(CLOSES, DESTROYS, OPENS, CREATES, ADDS, LISTS)
                .filter(order -> Words.has(words, order.verbs))
                .findFirst()
                .orElse(OTHER);
    }

    public static CallOrder of(Surface item) {
        CallOrder named = item.kind() == Surface.Kind.TOOL ? of(item.name()) : OTHER;
        return named == OTHER
                        && item.definition().at("/annotations/destructiveHint").asBoolean()
                ? DESTROYS
                : named;
    }
}
