package dev.rugwatch.extract;

import dev.rugwatch.fact.Actor;
import dev.rugwatch.fact.Stage;
import dev.rugwatch.fact.Surface;
import dev.rugwatch.recording.Call;
import dev.rugwatch.recording.Step;
import org.jspecify.annotations.Nullable;

/** When something happened and who did it. `process` is empty for what only the decoy or the client saw. */
record Moment(long time, Step step, Actor actor, @Nullable Call call, String process) {
    Moment by(String other) {
        return new Moment(time, step, actor, call, other);
    }

    Stage stage() {
        return step.stage();
    }

    @Nullable
    String tool() {
        return call != null && call.kind() == Surface.Kind.TOOL ? call.name() : null;
    }
}
