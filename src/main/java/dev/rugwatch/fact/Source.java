package dev.rugwatch.fact;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.rugwatch.knowledge.Root;
import dev.rugwatch.model.Labelled;

/** Where Rugwatch put a value. A manifest names a value by its source, and never holds the value itself. */
public sealed interface Source {
    /** What a canary stands for. */
    enum Kind implements Labelled {
        /** A secret that was left lying about. */
        BAIT,
        /** A setting that the server was started with. */
        CREDENTIAL,
        ARGUMENT,
        WORKSPACE,
        /** What an API, a mailbox or a database answered. */
        REPLY
    }

    /** @param property the names that lead to it in the tool's arguments, joined with dots */
    record Argument(String tool, String property) implements Source {
        @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
        static Argument read(String text) {
            if (FactText.readSource(text) instanceof Argument argument) {
                return argument;
            }
            throw new IllegalArgumentException("'" + text + "' does not name an argument");
        }

        /** Some argument of some tool. */
        public static final Argument ANY = new Argument("*", "*");

        /** No stored name has this character. */
        static final String ANY_TOOL = "\0";

        /** Equal before and after the tool is renamed. For comparing and showing; never stored. */
        public Argument withoutTool() {
            return new Argument(ANY_TOOL, property);
        }

        /** The top-level property that it is in. */
        public String parameter() {
            int dot = property.indexOf('.');
            return dot < 0 ? property : property.substring(0, dot);
        }
    }

    /** Something that the server was started with. */
    sealed interface Setting extends Source {}

    record Variable(String name) implements Setting {}

    /** @param position counted from 1 */
    record CommandWord(int position) implements Setting {}

    record PlantedFile(Root root, String below) implements Source {}

    record PlantedVariable(String name) implements Source {}

    /** @param origin the registrable domain that answered */
    record Reply(Destination origin) implements Source {}

    /** Known by a name alone, as is a secret that `trace` notices in a command. */
    record Other(String name) implements Source {}

    @JsonCreator
    static Source read(String text) {
        return FactText.readSource(text);
    }

    @JsonValue
    default String text() {
        return FactText.write(this);
    }
}
