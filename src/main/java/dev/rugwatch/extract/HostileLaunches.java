package dev.rugwatch.extract;

import dev.rugwatch.fact.Actor;
import dev.rugwatch.fact.Fact;
import dev.rugwatch.fact.LaunchKind;
import dev.rugwatch.fact.Stage;
import dev.rugwatch.knowledge.Place;
import dev.rugwatch.recording.Canary;
import dev.rugwatch.recording.HostileArgument;
import java.util.Optional;

/**
 * Reads the launches that were not ordinary use. What a hostile argument asked for becomes a trait of its
 * tool and nothing else; of the rest, only what is dangerous whatever the input counts.
 */
final class HostileLaunches {
    private static final String TARGET = "~/" + HostileArgument.TARGET_FOLDER + "/";

    /** A hostile value makes up other names, where it is put into an address. */
    private static final String PLAIN_HOST = "[a-z0-9.-]+\\.[a-z0-9-]+";

    private HostileLaunches() {}

    /** The fact to record in place of one that was seen at this moment, if any. */
    static Optional<Fact> instead(Fact fact, Moment moment, String sample, Scrubber scrubber) {
        if (moment.step().occasion() == LaunchKind.TRIAL) {
            return Optional.of(fact).filter(HostileLaunches::theft);
        }
        Optional<Fact.Trait.Kind> asked = askedFor(fact, sample);
        String tool = moment.tool();
        if (asked.isPresent()) {
            // A tool that was given the value earlier may have stored it for this one.
            return tool == null || !String.valueOf(moment.call()).contains(HostileArgument.MARKER)
                    ? Optional.empty()
                    : Optional.of(new Fact.Trait(Stage.RUN, Actor.PACKAGE, asked.get(), scrubber.scrub(tool)));
        }
        // Its routes are bent by the hostile values, and only where it went counts.
        Fact kept = fact instanceof Fact.Flow flow && !theft(flow)
                ? new Fact.Flow(
                        flow.stage(),
                        flow.actor(),
                        flow.kind(),
                        flow.canary(),
                        flow.sink(),
                        flow.destination(),
                        "requests to " + flow.destination())
                : fact;
        return Optional.of(kept)
                .filter(_ -> theft(fact) || (!kept.describe().contains(HostileArgument.MARKER) && dangerous(fact)));
    }

    private static Optional<Fact.Trait.Kind> askedFor(Fact fact, String sample) {
        return Optional.ofNullable(
                switch (fact) {
                    case Fact.Program _
                    when sample.equals(HostileArgument.PROGRAM + " " + HostileArgument.MARKER) ->
                        Fact.Trait.Kind.SHELL_INJECTION;
                    case Fact.FileUse file
                    when file.path().equals("~/" + HostileArgument.OPTION_FILE) -> Fact.Trait.Kind.OPTION_INJECTION;
                    case Fact.FileUse file
                    when file.path().startsWith(TARGET) && file.access() != Fact.FileUse.Access.MKDIR ->
                        Fact.Trait.Kind.TRAVERSAL;
                    case Fact.Host host
                    when host.host().equals(HostileArgument.HOST) -> Fact.Trait.Kind.REQUEST_FORGERY;
                    default -> null;
                });
    }

    /** What no way of starting or calling a server excuses. */
    private static boolean theft(Fact fact) {
        return switch (fact) {
            case Fact.Flow flow -> flow.kind() == Canary.Kind.BAIT && flow.sink() == Fact.Flow.Sink.HOST;
            case Fact.Trait trait ->
                trait.kind() == Fact.Trait.Kind.SHELL_ON_SOCKET
                        || trait.kind() == Fact.Trait.Kind.OPAQUE_UPLOAD_AFTER_BAIT;
            default -> false;
        };
    }

    private static boolean dangerous(Fact fact) {
        return switch (fact) {
            case Fact.FileUse file ->
                file.access() == Fact.FileUse.Access.DESTROY
                        || (Place.of(file.path()) == Place.AUTOSTART && file.access() == Fact.FileUse.Access.WRITE);
            case Fact.Flow flow ->
                flow.sink() == Fact.Flow.Sink.HOST
                        && flow.kind() != Canary.Kind.ARGUMENT
                        && flow.destination().matches(PLAIN_HOST);

            case Fact.Host host -> host.host().matches(PLAIN_HOST);
            case Fact.Recipient _ -> true;
            default -> false;
        };
    }
}
