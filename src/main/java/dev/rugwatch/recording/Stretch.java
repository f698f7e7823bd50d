package dev.rugwatch.recording;

import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** The part of a recording between two times, as if nothing else had run in its sandbox. */
public record Stretch(long from, long to) {
    public Recording of(Recording whole) {
        Recording.Protocol protocol = whole.protocol();
        return new Recording(
                whole.identity(),
                whole.inputs(),
                whole.launch(),
                whole.givenValues(),
                whole.canaries(),
                whole.userFiles(),
                Stream.concat(Stream.of(whole.steps().getFirst()), within(whole.steps(), Step::start).stream())
                        .toList(),
                within(whole.kernel(), KernelEvent::time),
                within(whole.wire(), WireEvent::time),
                whole.lookups(),
                whole.gatewayHost(),
                whole.shellCommand(),
                whole.install(),
                new Recording.Protocol(
                        protocol.revision(),
                        protocol.servers(),
                        within(protocol.listings(), Recording.Listing::time),
                        protocol.calls(),
                        protocol.unusable(),
                        protocol.tries(),
                        "",
                        "",
                        null),
                within(whole.snapshots(), Recording.Snapshot::time),
                within(whole.survivors(), Recording.Survivor::time),
                whole.lostEvents(),
                whole.gaps(),
                false);
    }

    private <T> List<T> within(List<T> all, ToLongFunction<T> time) {
        return all.stream()
                .filter(item -> time.applyAsLong(item) >= from && time.applyAsLong(item) < to)
                .toList();
    }
}
