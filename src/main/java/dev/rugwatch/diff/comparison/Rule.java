package dev.rugwatch.diff.comparison;

import dev.rugwatch.finding.Level;
import java.util.List;

/** One kind of finding. `docs/rules.md` has a section for each. */
public abstract class Rule {
    public enum Runs {
        ON_PAIRS,
        /** On the candidate by itself too, so that two poisoned releases never compare as quiet. */
        ALSO_ALONE
    }

    private final String id;
    private final Level level;
    private final Runs runs;

    /** @param id never changes once released, since acknowledgements refer to it */
    protected Rule(String id, Level level, Runs runs) {
        this.id = id;
        this.level = level;
        this.runs = runs;
    }

    public abstract List<Hit> apply(Comparison comparison);

    public final String id() {
        return id;
    }

    public final Level level() {
        return level;
    }

    public final boolean standing() {
        return runs == Runs.ALSO_ALONE;
    }
}
