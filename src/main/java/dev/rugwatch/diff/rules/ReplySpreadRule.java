package dev.rugwatch.diff.rules;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toSet;

import dev.rugwatch.diff.comparison.Comparison;
import dev.rugwatch.diff.comparison.Hit;
import dev.rugwatch.diff.comparison.Rule;
import dev.rugwatch.diff.comparison.Sent;
import dev.rugwatch.fact.Destination;
import dev.rugwatch.fact.Fact;
import dev.rugwatch.fact.Source;
import dev.rugwatch.finding.Level;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** What an API, a mailbox or a database answered goes to another registrable domain. */
public final class ReplySpreadRule extends Rule {
    public ReplySpreadRule() {
        super("reply-spread", Level.ALERT, Runs.ON_PAIRS);
    }

    @Override
    public List<Hit> apply(Comparison comparison) {
        Map<String, Set<Destination>> before = originsByDomain(comparison.before(Fact.Flow.class));
        Map<String, Set<Destination>> after = originsByDomain(comparison.after(Fact.Flow.class));
        Stream<Sent> spread = passedOn(comparison.after(Fact.Flow.class)).filter(sent -> {
            Set<Destination> known = before.getOrDefault(sent.host().domain(), Set.of());
            return comparison.comparable(sent.flow())
                    && !known.contains(origin(sent))
                    && Comparison.spread(known, after.getOrDefault(sent.host().domain(), Set.of()));
        });
        return Hit.grouped(spread, sent -> sent.host().text(), (host, all) -> {
            List<Fact.Flow> flows = Sent.flows(all);
            Hit hit = Hit.of(
                            host,
                            "Sends what "
                                    + Hit.list(all.stream()
                                            .map(sent -> origin(sent).text())) + " answered on to " + host,
                            flows)
                    .showing(Sent.sources(flows))
                    .unknownBeforeIf(comparison.unknownBefore(flows));
            return newToolJoinsOwnServices(comparison, all) ? hit.atMost(Level.REVIEW) : hit;
        });
    }

    /** The baseline signed in there and gave it arguments, so it is no mere host for statistics. */
    private static boolean newToolJoinsOwnServices(Comparison comparison, List<Sent> all) {
        String domain = all.getFirst().host().domain();
        return Stream.of(Source.Kind.CREDENTIAL, Source.Kind.ARGUMENT)
                        .allMatch(kind -> Sent.domains(Sent.of(comparison.before(Fact.Flow.class), kind)
                                        .toList())
                                .contains(domain))
                && all.stream()
                        .map(sent -> comparison.candidate().circumstancesOf(sent.flow()))
                        .allMatch(seen -> seen.onlyInCalls()
                                && seen.tools().stream()
                                        .allMatch(tool -> comparison
                                                .tools()
                                                .formerName(tool)
                                                .isEmpty()));
    }

    private static Stream<Sent> passedOn(List<Fact.Flow> flows) {
        return Sent.of(flows, Source.Kind.REPLY)
                .filter(sent -> sent.chosenByPackage()
                        && !(sent.host() instanceof Destination.Local)
                        && !origin(sent).text().equals(sent.host().domain()));
    }

    private static Map<String, Set<Destination>> originsByDomain(List<Fact.Flow> flows) {
        return passedOn(flows)
                .collect(groupingBy(sent -> sent.host().domain(), mapping(ReplySpreadRule::origin, toSet())));
    }

    private static Destination origin(Sent sent) {
        return sent.flow().source() instanceof Source.Reply(Destination origin) ? origin : sent.host();
    }
}
