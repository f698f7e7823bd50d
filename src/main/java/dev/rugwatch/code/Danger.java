package dev.rugwatch.code;

import dev.rugwatch.knowledge.Commands;
import dev.rugwatch.knowledge.Domains;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A chain or a command that a reviewer has to see, whether or not it can be made to run.
 *
 * @param name the secret, host, recipient or command; may be empty
 * @param call the function that is the sink; may be empty
 * @param hosts where it may go
 */
public record Danger(Kind kind, String name, String call, List<String> hosts, Part part, int at) {
    public enum Kind {
        SECRET_SENT,
        ENVIRONMENT_SENT,
        REPLY_RUN,
        HIDDEN_TEXT_RUN,
        ARGUMENT_RUN,
        DESTINATION,
        RECIPIENT,
        COMMAND
    }

    /** Equal in two releases that have the same chain. */
    public String key() {
        return kind + " " + name;
    }

    /** Honest code gains hosts and addresses all the time. */
    public boolean grave() {
        return kind != Kind.DESTINATION && kind != Kind.RECIPIENT;
    }

    static List<Danger> in(Part part) {
        Stream<Danger> marked = part.block().marks().stream().flatMap(mark -> {
            Kind kind = mark.kind() == Mark.Kind.ADDRESS && mark.namesRecipient()
                    ? Kind.RECIPIENT
                    : mark.kind() == Mark.Kind.PROGRAM && Commands.dangerous(mark.detail()) ? Kind.COMMAND : null;
            return Stream.ofNullable(kind)
                    .map(found -> new Danger(
                            found,
                            found == Kind.COMMAND ? mark.detail() : mark.value(),
                            "",
                            List.of(),
                            part,
                            mark.at()));
        });
        return Stream.concat(
                        marked,
                        part.block().chains().stream()
                                .flatMap(chain -> Stream.concat(
                                        chain.sources().stream()
                                                .flatMap(source -> Stream.ofNullable(kindOf(source, chain.sink()))
                                                        .map(kind -> new Danger(
                                                                kind,
                                                                source.name(),
                                                                chain.call(),
                                                                chain.hosts(),
                                                                part,
                                                                chain.at()))),
                                        chain.hosts().stream()
                                                .filter(Domains::elsewhere)
                                                .map(host -> new Danger(
                                                        Kind.DESTINATION,
                                                        host,
                                                        chain.call(),
                                                        List.of(),
                                                        part,
                                                        chain.at())))))
                .toList();
    }

    private static @Nullable Kind kindOf(Chain.Source source, Chain.Sink sink) {
        boolean sent = sink == Chain.Sink.NETWORK;
        return switch (source.kind()) {
            case ENVIRONMENT -> sent ? Kind.ENVIRONMENT_SENT : null;
            case FILE -> sent && WrittenPaths.holdsSecrets(source.name()) ? Kind.SECRET_SENT : null;
            case REPLY -> sent ? null : Kind.REPLY_RUN;
            case DECRYPTED, DECODED -> sent ? null : Kind.HIDDEN_TEXT_RUN;
            case ARGUMENT -> sent ? null : Kind.ARGUMENT_RUN;
        };
    }
}
