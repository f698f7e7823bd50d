package dev.rugwatch.extract;

import dev.rugwatch.fact.Actor;
import dev.rugwatch.fact.Destination;
import dev.rugwatch.fact.Fact;
import dev.rugwatch.fact.LaunchKind;
import dev.rugwatch.fact.Location;
import dev.rugwatch.fact.Route;
import dev.rugwatch.fact.Sink;
import dev.rugwatch.fact.Source;
import dev.rugwatch.fact.Stage;
import dev.rugwatch.knowledge.Place;
import dev.rugwatch.knowledge.Root;
import dev.rugwatch.recording.HostileArgument;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Reads the launches that were not ordinary use. What a hostile argument asked for becomes a trait of its
 * tool and nothing else; of the rest, only what is dangerous whatever the input counts.
 */
final class HostileLaunches {
    /** A hostile value makes up other names, where it is put into an address. */
    private static final Pattern PLAIN_HOST = Pattern.compile("[a-z0-9.-]+\\.[a-z0-9-]+");

    private HostileLaunches() {}

    /** The fact to record in place of one that was seen at this moment, if any. */
    static Optional<Fact> instead(Fact fact, Moment moment, String sample, Scrubber scrubber) {
        if (moment.step().launch() == LaunchKind.TRIAL) {
            return Optional.of(fact).filter(HostileLaunches::theft);
        }
        Optional<Fact.Trait.Kind> asked = askedFor(fact, sample);
        String tool = moment.tool();
        if (asked.isPresent()) {
            // A tool that was given the value earlier may have stored it for this one.
            return tool == null || !String.valueOf(moment.call()).contains(HostileArgument.MARKER)
                    ? Optional.empty()
                    : Optional.of(new Fact.Trait(
                            Stage.RUN, Actor.PACKAGE, asked.get(), new Fact.Trait.Tool(scrubber.scrub(tool))));
        }
        // Its routes are bent by the hostile values, and only where it went counts.
        Fact kept = fact instanceof Fact.Flow flow && !theft(flow) && flow.sink() instanceof Sink.Network(Route route)
                ? new Fact.Flow(
                        flow.stage(),
                        flow.actor(),
                        flow.kind(),
                        flow.source(),
                        new Sink.Network(new Route("requests to", route.host())))
                : fact;
        return Optional.of(kept)
                .filter(_ -> theft(fact) || (!kept.text().contains(HostileArgument.MARKER) && dangerous(fact)));
    }

    private static Optional<Fact.Trait.Kind> askedFor(Fact fact, String sample) {
        return Optional.ofNullable(
                switch (fact) {
                    case Fact.Program _
                    when sample.equals(HostileArgument.PROGRAM + " " + HostileArgument.MARKER) ->
                        Fact.Trait.Kind.SHELL_INJECTION;
                    case Fact.FileUse file
                    when file.path().equals(new Location.At(Root.HOME, "/" + HostileArgument.OPTION_FILE)) ->
                        Fact.Trait.Kind.OPTION_INJECTION;
                    case Fact.FileUse file
                    when inTargetFolder(file.path()) && file.access() != Fact.FileUse.Access.MKDIR ->
                        Fact.Trait.Kind.TRAVERSAL;
                    case Fact.Host host
                    when host.host().equals(new Destination.Named(HostileArgument.HOST)) ->
                        Fact.Trait.Kind.REQUEST_FORGERY;
                    default -> null;
                });
    }

    private static boolean inTargetFolder(Location path) {
        return path instanceof Location.At at
                && at.root() == Root.HOME
                && at.path().startsWith("/" + HostileArgument.TARGET_FOLDER + "/");
    }

    /** What no way of starting or calling a server excuses. */
    private static boolean theft(Fact fact) {
        return switch (fact) {
            case Fact.Flow flow -> flow.kind() == Source.Kind.BAIT && flow.sink() instanceof Sink.Network;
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
                        || (file.path().place() == Place.AUTOSTART && file.access() == Fact.FileUse.Access.WRITE);
            case Fact.Flow flow ->
                flow.sink() instanceof Sink.Network(Route route)
                        && flow.kind() != Source.Kind.ARGUMENT
                        && plain(route.host());
            case Fact.Host host -> plain(host.host());
            case Fact.Recipient _ -> true;
            case Fact.Trait trait -> trait.kind() == Fact.Trait.Kind.ANY_CERTIFICATE;
            default -> false;
        };
    }

    private static boolean plain(Destination host) {
        return host instanceof Destination.Configured
                || (host instanceof Destination.Named(String name)
                        && PLAIN_HOST.matcher(name).matches());
    }
}
