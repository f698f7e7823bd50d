package dev.rugwatch.reply;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.rugwatch.fact.Destination;
import dev.rugwatch.fact.Source;
import dev.rugwatch.knowledge.Domains;
import dev.rugwatch.recording.Canary;
import dev.rugwatch.recording.Identity;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The canaries in one sandbox's replies: one for each registrable domain that answered. */
public final class Plantings {
    /** Both in one call. */
    private static final int MOST_REPEATS = 2;

    private static final int MOST_QUESTIONS = 40;

    private final Map<Destination, Canary> canaries = new LinkedHashMap<>();

    private final Multiset<Object> askedInCall = HashMultiset.create();

    synchronized void beginCall() {
        askedInCall.clear();
    }

    /** Counts a question. True once its lists should be empty, so that paging and walking a tree come to an end. */
    public synchronized boolean askedEnough(Object question) {
        if (askedInCall.size() > MOST_QUESTIONS) {
            return true;
        }
        askedInCall.add(question);
        return askedInCall.count(question) > MOST_REPEATS;
    }

    /** What to fill this host's replies with. */
    public synchronized Content contentOf(String host) {
        Canary canary = canaries.computeIfAbsent(origin(host.toLowerCase(Locale.ROOT)), origin -> {
            Source source = new Source.Reply(origin);
            return new Canary(Source.Kind.REPLY, source, Canary.tokenOf(source));
        });
        return new Content(canary.value(), "https://" + host);
    }

    private static Destination origin(String host) {
        return switch (host) {
            case Identity.ARGUMENT_HOST -> new Destination.FromArgument();
            case Identity.SETTING_HOST -> new Destination.Configured();
            case Destination.Local.NAME -> new Destination.Local();
            default -> new Destination.Named(Domains.registrable(host));
        };
    }

    public synchronized List<Canary> canaries() {
        return List.copyOf(canaries.values());
    }

    /** Whether a text was made from a reply. */
    public boolean foundIn(String text) {
        return text.contains(Content.ID) || canaries().stream().anyMatch(canary -> text.contains(canary.value()));
    }
}
