package dev.rugwatch.fact;

import dev.rugwatch.knowledge.Commands;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What rules must know about a fact and cannot be part of it, because it may differ from run to run. Unlike the
 * evidence, nothing is left out of it without a gap.
 *
 * @param tools the tools that were being called when it happened
 * @param setsUpAutostart whether a program was given a command that makes something run later
 * @param onlyOnRescan whether the first scan of the release did not show it
 */
public record Circumstances(List<String> tools, List<Phase> phases, boolean setsUpAutostart, boolean onlyOnRescan) {
    public static final Circumstances NONE = new Circumstances(List.of(), List.of(), false, false);
    public static final Circumstances ON_RESCAN = new Circumstances(List.of(), List.of(), false, true);

    public Circumstances {
        tools = tools.stream().distinct().sorted().toList();
        phases = phases.stream().distinct().sorted().toList();
    }

    /** Of one sighting, whose sample is whole. */
    public static Circumstances of(Fact fact, Phase phase, @Nullable String tool, String sample) {
        return switch (fact) {
            case Fact.Program _
            when Commands.setsUpAutostart(sample) -> new Circumstances(List.of(), List.of(), true, false);
            case Fact.FileUse file when file.access().changes() -> during(phase, tool);
            case Fact.Flow flow
            when flow.sink() instanceof Sink.Network && flow.kind() != Source.Kind.ARGUMENT -> during(phase, tool);
            case Fact.Change _, Fact.Addition _ -> during(phase, tool);
            default -> NONE;
        };
    }

    private static Circumstances during(Phase phase, @Nullable String tool) {
        return new Circumstances(Stream.ofNullable(tool).toList(), List.of(phase), false, false);
    }

    public Circumstances plus(Circumstances other) {
        return new Circumstances(
                Stream.concat(tools.stream(), other.tools.stream()).toList(),
                Stream.concat(phases.stream(), other.phases.stream()).toList(),
                setsUpAutostart || other.setsUpAutostart,
                onlyOnRescan || other.onlyOnRescan);
    }

    public boolean onlyInCalls() {
        return !tools.isEmpty() && phases.equals(List.of(Phase.USE));
    }
}
