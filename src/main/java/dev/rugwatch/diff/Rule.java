package dev.rugwatch.diff;

import java.util.List;

/** One kind of finding. `docs/rules.md` has a section for each. */
interface Rule {
    /** Never changes once released: acknowledgements refer to it. */
    String id();

    List<Hit> apply(Comparison comparison);

    /** Whether it also runs on the candidate alone, so that two poisoned releases never compare as quiet. */
    default boolean standing() {
        return false;
    }
}
