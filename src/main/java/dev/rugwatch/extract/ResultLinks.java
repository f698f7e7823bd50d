package dev.rugwatch.extract;

import dev.rugwatch.extract.text.Links;
import dev.rugwatch.fact.Actor;
import dev.rugwatch.fact.Destination;
import dev.rugwatch.fact.Fact;
import dev.rugwatch.fact.Sink;
import dev.rugwatch.fact.Source;
import dev.rugwatch.fact.Stage;
import dev.rugwatch.knowledge.Domains;
import dev.rugwatch.model.PlainText;
import dev.rugwatch.recording.Call;
import dev.rugwatch.recording.Canary;
import dev.rugwatch.recording.Identity;
import dev.rugwatch.recording.Step;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The links and images in results. A client that loads one sends whatever its address holds. */
final class ResultLinks {
    private final FactCollector facts;
    private final Flows flows;

    ResultLinks(FactCollector facts, Flows flows) {
        this.facts = facts;
        this.flows = flows;
    }

    void finish() {
        Set<List<String>> read = new HashSet<>();
        for (Step step : facts.recording.steps()) {
            Moment moment = facts.at(step.start());
            Call call = moment.call();
            if (call != null && step.launch().ordinary() && read.add(List.of(call.name(), call.result()))) {
                Links.in(call.result()).stream()
                        .filter(link -> !Identity.isUsersHost(link.host()) && Domains.elsewhere(link.host()))
                        .forEach(link -> add(moment, link));
            }
        }
    }

    private void add(Moment moment, Links.Link link) {
        String registered = Domains.registrable(link.host());
        Destination domain = new Destination.Named(facts.scrubber.scrub(registered));
        Map<Canary, String> found =
                new LinkedHashMap<>(facts.finder.find(PlainText.toBytes(link.host() + link.rest())));
        // A service's reply may well link to that service.
        found.keySet().removeIf(canary -> canary.source().equals(new Source.Reply(new Destination.Named(registered))));
        String shown = (link.image() ? "the image " : "the link ") + facts.scrubber.scrub(link.host() + link.rest());
        flows.add(moment, found, new Sink.Link(domain), "in " + shown);
        if (link.image() && link.rest().contains("?")) {
            facts.add(
                    new Fact.Trait(
                            Stage.RUN, Actor.PACKAGE, Fact.Trait.Kind.REMOTE_IMAGE, new Fact.Trait.Remote(domain)),
                    moment,
                    shown);
        }
    }
}
