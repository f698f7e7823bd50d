package dev.rugwatch.code;

import dev.rugwatch.model.Labelled;
import java.util.List;

/**
 * Values that reach a sink, directly or through the package's own functions.
 *
 * @param call the name of the function that is the sink
 * @param hosts the constant hosts that a network sink may be given
 * @param at where the values are passed
 */
public record Chain(
        List<Source> sources, Sink sink, String call, List<String> hosts, int at, String sinkFile, int sinkAt) {
    public enum Sink implements Labelled {
        NETWORK,
        SHELL,
        EVALUATION
    }

    /** @param name of a file */
    public record Source(Kind kind, String name) {
        public enum Kind implements Labelled {
            ENVIRONMENT,
            FILE,
            REPLY,
            DECRYPTED,
            DECODED,
            ARGUMENT
        }
    }
}
