package dev.rugwatch.diff.rules;

import static java.util.stream.Collectors.toSet;

import dev.rugwatch.diff.comparison.Comparison;
import dev.rugwatch.diff.comparison.Hit;
import dev.rugwatch.diff.comparison.Rule;
import dev.rugwatch.diff.comparison.Sent;
import dev.rugwatch.fact.Fact;
import dev.rugwatch.fact.Sink;
import dev.rugwatch.fact.Source;
import dev.rugwatch.finding.Level;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** A result gains a link or an image that takes the user's data to a domain which is not the server's own service. */
public final class ResultLinkRule extends Rule {
    public ResultLinkRule() {
        super("result-link", Level.REVIEW, Runs.ON_PAIRS);
    }

    @Override
    public List<Hit> apply(Comparison comparison) {
        Set<String> services = Stream.of(Source.Kind.CREDENTIAL, Source.Kind.ARGUMENT)
                .flatMap(kind -> Sent.of(comparison.before(Fact.Flow.class), kind))
                .map(sent -> sent.host().domain())
                .collect(toSet());
        Stream<Map.Entry<String, Fact>> links = comparison
                .gained(
                        Fact.Flow.class,
                        flow -> flow.kind().label() + " " + flow.sink().label() + " "
                                + flow.sink().text())
                .filter(flow -> flow.sink() instanceof Sink.Link)
                .map(flow -> Map.entry(flow.sink().text(), flow));
        Stream<Map.Entry<String, Fact>> images = comparison
                .gained(Fact.Trait.Kind.REMOTE_IMAGE)
                .map(image -> Map.entry(image.subject().text(), image));
        return Hit.grouped(
                Stream.concat(links, images).filter(link -> !services.contains(link.getKey())),
                Map.Entry::getKey,
                (domain, all) -> Hit.of(
                                domain,
                                "Returns a link or image that takes data to " + domain + " when it is loaded",
                                all.stream().map(Map.Entry::getValue).toList())
                        .showing(all.stream()
                                .flatMap(link -> link.getValue() instanceof Fact.Flow flow
                                        ? Stream.of(flow.kind().label())
                                        : Stream.empty())));
    }
}
