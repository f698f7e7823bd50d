package dev.rugwatch.diff.code;

import dev.rugwatch.code.Target;
import dev.rugwatch.fact.Manifest;
import java.util.List;

/**
 * What one forced launch showed.
 *
 * @param entered the targets whose gates it opened
 * @param commands the words of every one that was run, since a manifest keeps only samples
 */
public record ForcedRun(Manifest manifest, List<Target> entered, List<List<String>> commands) {}
