package dev.rugwatch.audit;

import dev.rugwatch.ecosystem.VersionScheme;
import dev.rugwatch.model.PackageName;
import dev.rugwatch.model.PackageRef;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What an entry's command starts. */
sealed interface Start {
    record Other(Kind kind, String reason) implements Start {}

    /**
     * @param wanted a version, a tag or a range
     * @param written the package as the file spells it
     * @param pinPrefix what a version follows when it is pinned
     * @param besides what else the entry installs or runs
     * @param obstacle why the registry's release says nothing about it
     */
    record Published(
            PackageName name,
            String wanted,
            Node.Text written,
            String pinPrefix,
            List<String> besides,
            @Nullable String obstacle,
            Invocation invocation)
            implements Start {
        boolean pinned() {
            return VersionScheme.of(name).valid(wanted);
        }

        boolean isRange() {
            return !pinned() && (!PackageRef.validVersion(wanted) || wanted.matches("v?\\d.*|[xX]"));
        }

        Published also(List<String> more) {
            return new Published(
                    name,
                    wanted,
                    written,
                    pinPrefix,
                    Stream.concat(besides.stream(), more.stream()).toList(),
                    obstacle,
                    invocation);
        }

        Published blockedBy(String reason) {
            return new Published(name, wanted, written, pinPrefix, besides, reason, invocation);
        }

        /** The service whose gate it installs through. */
        Optional<String> gateSite() {
            return invocation.gateSite(name).filter(_ -> obstacle == null);
        }
    }
}
