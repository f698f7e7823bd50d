package dev.rugwatch.code;

import dev.rugwatch.knowledge.MessageField;
import dev.rugwatch.model.Labelled;
import dev.rugwatch.model.Words;
import java.util.stream.Stream;

/**
 * Something that a piece of code names or does.
 *
 * @param detail the field that holds an address or identifier, or a program's whole command
 * @param at its place in the file's text
 */
public record Mark(Kind kind, String value, String detail, int at) {
    public enum Kind implements Labelled {
        HOST,
        ADDRESS,
        /** A constant that may name an account or a phone. */
        IDENTIFIER,
        PATH,
        /** A path that is written or removed. */
        WRITTEN,
        PROGRAM,
        VARIABLE,
        TOOL,
        /** Sentences that are not only logged or thrown, and so may reach the model. */
        TEXT,
        SINK,
        DECODING
    }

    /** The value of a variable's mark where the whole environment is used. */
    public static final String EVERY_VARIABLE = "*";

    /** Equal in two releases that have the same mark. */
    public String key() {
        return kind.label() + " " + (kind == Kind.PROGRAM ? detail : value);
    }

    public boolean isSink(String name) {
        return kind == Kind.SINK && value.equals(name);
    }

    public boolean namesRecipient() {
        return (kind == Kind.ADDRESS || kind == Kind.IDENTIFIER)
                && !MessageField.NOT_ADDRESSING.matches(detail)
                && Stream.of(MessageField.ADDRESSING, MessageField.DIALLING, MessageField.PAYING)
                        .anyMatch(field -> field.matches(Words.of(detail)));
    }

    public boolean namesSecret() {
        return kind == Kind.PATH && WrittenPaths.holdsSecrets(value);
    }

    public boolean namesAutostart() {
        return (kind == Kind.WRITTEN || kind == Kind.PATH) && WrittenPaths.startsThings(value);
    }
}
