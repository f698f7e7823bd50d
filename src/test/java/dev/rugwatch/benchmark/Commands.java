package dev.rugwatch.benchmark;

import com.google.common.collect.Lists;
import dev.rugwatch.model.PackageRef;
import dev.rugwatch.model.Setting;
import dev.rugwatch.testing.Lab;
import dev.rugwatch.testing.Shells;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** `./rugwatch scan` as a first-time user's, with a JVM and an engine to start and no archive at hand. */
record Commands(Path folder, Report report) {
    void measure(List<List<PackageRef>> servers) throws IOException {
        Lab.scanner();
        Path state = Shells.stateLike(Lab.SETTINGS.get(Setting.STATE_FOLDER));
        Map<PackageRef, Double> ratios = new HashMap<>();
        try {
            for (PackageRef release : Lists.transform(servers, List::getLast)) {
                double install = new ColdInstall(folder).seconds(release);
                Shells.run("rm -rf \"$1/archives\"", state);
                double scan = Report.seconds(() ->
                        Shells.run("RUGWATCH_STATE_DIR=$1 ./rugwatch scan \"$2\" || (($? == 3))", state, release));
                ratios.put(release, scan / install);
                report.detail(
                        "%s: scan %.1f s, install %.1f s: %.2f".formatted(release, scan, install, scan / install));
            }
        } finally {
            Shells.removeState(state);
        }
        report.atMost("a scan from the command line, to a cold install", ratios, 2.0);
    }
}
