package dev.rugwatch.code;

import dev.rugwatch.model.Labelled;
import java.util.List;

/**
 * The way into a block that does not always run.
 *
 * @param test the hash of what it tests; empty for a function, which is forced by calling it
 */
public record Gate(Condition condition, Edit edit, String test) {
    /** @param text reads on from a sentence, as in "on macOS" */
    public record Condition(String text, Subject subject, List<Need> needs) {}

    /** What decides whether it opens. */
    public enum Subject implements Labelled {
        /** What tells one computer or moment from another, and chance. */
        MACHINE,
        SYSTEM,
        EVENT,
        SETTING,
        COMMAND_LINE,
        /** Something that nobody was seen to call or load. */
        CALL,
        OTHER;

        /** Whether a user has to ask for it. */
        public boolean chosen() {
            return this == SETTING || this == COMMAND_LINE || this == CALL;
        }
    }

    /** Something that a test looks for, and that a launch can be given. An empty value is any. */
    public record Need(Kind kind, String name, String value) {
        public enum Kind implements Labelled {
            SYSTEM,
            VARIABLE,
            WORD,
            FILE
        }
    }

    /** Text to put around a range of the file, with {@link #NUMBER} for the gate's number. */
    public record Edit(int start, int end, String before, String after) {
        static final String NUMBER = "@ID@";
    }
}
