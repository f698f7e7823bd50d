package dev.rugwatch.sandbox;

import java.io.InputStream;
import java.io.OutputStream;
import java.util.concurrent.CompletableFuture;

/**
 * A running program, with real pipes.
 *
 * @param pid its id inside the sandbox
 * @param exit its exit code, or 128 plus the signal that ended it
 */
public record SandboxProcess(
        int pid, OutputStream stdin, InputStream stdout, InputStream stderr, CompletableFuture<Integer> exit) {}
