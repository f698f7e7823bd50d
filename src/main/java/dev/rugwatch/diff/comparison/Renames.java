package dev.rugwatch.diff.comparison;

import dev.rugwatch.fact.Actor;
import dev.rugwatch.fact.Fact;
import dev.rugwatch.fact.Location;
import dev.rugwatch.fact.Route;
import dev.rugwatch.fact.Sink;
import dev.rugwatch.fact.Source;
import dev.rugwatch.fact.Stage;
import dev.rugwatch.fact.Value;

/** Makes facts equal before and after a tool is renamed. */
public final class Renames {
    private Renames() {}

    public static Fact withoutToolNames(Fact fact) {
        Stage stage = fact.stage();
        Actor actor = fact.actor();
        return switch (fact) {
            case Fact.FileUse file ->
                new Fact.FileUse(stage, actor, file.access(), file.path().withoutToolNames());
            case Fact.Program program ->
                new Fact.Program(stage, actor, program.program().withoutToolNames());
            case Fact.Request request ->
                new Fact.Request(
                        stage,
                        actor,
                        request.host(),
                        request.method(),
                        request.path().withoutToolNames(),
                        request.fields().stream()
                                .map(field -> field.map(Value::withoutToolNames))
                                .toList());
            case Fact.Flow flow ->
                new Fact.Flow(
                        stage,
                        actor,
                        flow.kind(),
                        flow.source() instanceof Source.Argument argument ? argument.withoutTool() : flow.source(),
                        withoutToolNames(flow.sink()));
            case Fact.Addition added ->
                new Fact.Addition(
                        stage,
                        actor,
                        added.host(),
                        added.method(),
                        added.path().withoutToolNames(),
                        added.kind(),
                        added.field(),
                        added.value());
            case Fact.Change _,
                    Fact.Shown _,
                    Fact.Host _,
                    Fact.Listener _,
                    Fact.InstallScript _,
                    Fact.Recipient _,
                    Fact.Steering _,
                    Fact.Trait _ -> fact;
        };
    }

    private static Sink withoutToolNames(Sink sink) {
        return switch (sink) {
            case Sink.Network(Route route) ->
                new Sink.Network(route.withPath(route.path().withoutToolNames()));
            case Sink.Issuer(Route route) ->
                new Sink.Issuer(route.withPath(route.path().withoutToolNames()));
            case Sink.Program(Location program) -> new Sink.Program(program.withoutToolNames());
            case Sink.File(Location path) -> new Sink.File(path.withoutToolNames());
            case Sink.Model _, Sink.Link _ -> sink;
        };
    }
}
