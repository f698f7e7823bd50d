package dev.rugwatch.scan;

import dev.rugwatch.extract.RootedPath;
import dev.rugwatch.knowledge.Place;
import dev.rugwatch.model.Budget;
import dev.rugwatch.recording.Identity;
import dev.rugwatch.recording.KernelEvent;
import java.util.List;

/** Caps the kernel events that a scan keeps. */
final class EventBudget {

    /** A longer event counts as several. */
    private static final int CHARACTERS_AN_EVENT = 250;

    private final Identity identity;
    private final Budget budget = new Budget(200_000, 2_000);

    EventBudget(Identity identity) {
        this.identity = identity;
    }

    boolean admits(KernelEvent.Action action) {
        return budget.admits(1 + charactersIn(action) / CHARACTERS_AN_EVENT, () -> kindOf(action));
    }

    private static int charactersIn(KernelEvent.Action action) {
        return switch (action) {
            case KernelEvent.Open open -> open.path().length() + open.typed().length();
            case KernelEvent.Change change -> change.path().length();
            default -> action.toString().length();
        };
    }

    private List<Object> kindOf(KernelEvent.Action action) {
        return switch (action) {
            case KernelEvent.Open open -> List.of(open.mode(), open.result() >= 0, placeOf(open.path()));
            case KernelEvent.Change change -> List.of(change.kind(), placeOf(change.path()));
            case KernelEvent.Link link -> List.of(link.kind(), placeOf(link.path()));
            case KernelEvent.SocketCall call ->
                List.of(call.kind(), call.endpoint().protocol());
            default -> List.of(action.getClass());
        };
    }

    private Place placeOf(String path) {
        return RootedPath.of(path, identity, "").place();
    }
}
