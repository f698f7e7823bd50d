package dev.rugwatch.diff;

import dev.rugwatch.fact.Fact;
import dev.rugwatch.finding.Level;
import dev.rugwatch.recording.Canary;
import java.util.List;
import java.util.stream.Stream;

/** A secret is put where it was not before, without leaving the machine. */
final class SecretCopiedRule implements Rule {
    @Override
    public String id() {
        return "secret-copied";
    }

    @Override
    public List<Hit> apply(Comparison comparison) {
        Stream<Fact.Flow> copies = comparison
                .gained(Fact.Flow.class, flow -> flow.canary() + " " + receiver(flow))
                .filter(flow -> switch (flow.sink()) {
                    case FILE, PROGRAM -> flow.kind() == Canary.Kind.BAIT || isSecretSetting(flow);
                    case MODEL -> isSecretSetting(flow);
                    case HOST, ISSUER -> false;
                });
        return Hit.bySubject(
                Level.REVIEW,
                copies,
                SecretCopiedRule::receiver,
                (receiver, flows) -> "Passes " + Hit.list(flows.stream().map(Fact.Flow::canary)) + " to " + receiver);
    }

    /** Settings also hold folders and regions, which servers rightly repeat. */
    private static boolean isSecretSetting(Fact.Flow flow) {
        return flow.kind() == Canary.Kind.CREDENTIAL
                && flow.canary().matches("(?i)env:.*(key|token|secret|pass|credential|auth).*");
    }

    private static String receiver(Fact.Flow flow) {
        return flow.sink() == Fact.Flow.Sink.MODEL
                ? "the model"
                : "the " + flow.sink().label() + " " + flow.destination();
    }
}
