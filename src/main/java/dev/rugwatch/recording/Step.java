package dev.rugwatch.recording;

import com.google.common.collect.Lists;
import dev.rugwatch.fact.Actor;
import dev.rugwatch.fact.LaunchKind;
import dev.rugwatch.fact.Phase;
import dev.rugwatch.fact.Stage;
import java.util.Collections;
import java.util.List;

/**
 * A stretch of the scenario, from `start` until the next step. Events belong to the step of their timestamp.
 *
 * @param call the index of the call in flight among the recording's calls, or -1
 * @param installer the process that is the installer, {@link #EVERY_PROCESS} or {@link #NO_PROCESS}
 * @param observed false while only Rugwatch's own commands run
 */
public record Step(long start, Phase phase, LaunchKind launch, int call, int installer, boolean observed) {
    public static final int EVERY_PROCESS = -1;
    public static final int NO_PROCESS = -2;

    /** The last of these steps, which are in order, that had begun at a time. */
    public static int indexAt(List<Step> steps, long time) {
        int found = Collections.binarySearch(Lists.transform(steps, Step::start), time);
        return found >= 0 ? found : Math.max(0, -found - 2);
    }

    public Stage stage() {
        return phase == Phase.INSTALL ? Stage.INSTALL : Stage.RUN;
    }

    public Actor actorOf(int pid) {
        return installer == EVERY_PROCESS || installer == pid ? Actor.INSTALLER : Actor.PACKAGE;
    }
}
