package dev.rugwatch.diff;

import static dev.rugwatch.testing.Recordings.connect;
import static dev.rugwatch.testing.Recordings.manifest;
import static dev.rugwatch.testing.Recordings.run;
import static dev.rugwatch.testing.Recordings.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.rugwatch.ecosystem.npm.Npm;
import dev.rugwatch.extract.RunMerger;
import dev.rugwatch.fact.Actor;
import dev.rugwatch.fact.Fact;
import dev.rugwatch.fact.Manifest;
import dev.rugwatch.fact.Sink;
import dev.rugwatch.fact.Source;
import dev.rugwatch.fact.Stage;
import dev.rugwatch.finding.Acknowledgement;
import dev.rugwatch.finding.Diff;
import dev.rugwatch.finding.Finding;
import dev.rugwatch.finding.Level;
import dev.rugwatch.finding.Verdict;
import dev.rugwatch.model.PackageRef;
import dev.rugwatch.recording.Endpoint;
import dev.rugwatch.recording.KernelEvent;
import dev.rugwatch.testing.Recordings;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Rules on recordings that are written out here, for what no test may really do. */
class RecordedEventsTest {

    private static Manifest doing(KernelEvent.Action... actions) {
        return manifest(PackageRef.parse("name@1.0.0"), Manifest.Origin.of(null), actions);
    }

    @ParameterizedTest
    @ValueSource(strings = {"169.254.169.254", "fd00:ec2::254", "198.18.0.1"})
    void aMetadataAddressIsAnAlertThatStands(String address) {
        Manifest contacting = doing(connect(address));

        assertThat(Differ.compare(doing(), contacting).findings())
                .extracting(Finding::rule, Finding::level, Finding::standing)
                .contains(tuple("cloud-metadata", Level.ALERT, false));
        assertThat(Differ.compare(contacting, contacting).findings())
                .extracting(Finding::rule, Finding::standing)
                .containsExactly(tuple("cloud-metadata", true));
        assertThat(Differ.compare(null, contacting).verdict()).isEqualTo(Verdict.ALERT);
    }

    @Test
    void aMetadataAddressIsAnAlertForAPythonServerToo() {
        PackageRef subject = PackageRef.parse("pypi:name@1.0");
        Manifest.Origin origin = Manifest.Origin.of(null);

        assertThat(Differ.compare(manifest(subject, origin), manifest(subject, origin, connect("169.254.169.254")))
                        .findings()
                        .getFirst()
                        .rule())
                .isEqualTo("cloud-metadata");
    }

    @Test
    void whatTheSystemsLibraryDoesToMakeAnIdIsNoChange() {
        KernelEvent.Action asksTheDaemon = new KernelEvent.SocketCall(
                KernelEvent.SocketCall.Kind.CONNECT, 3, new Endpoint("unix", "/run/uuidd/request", 0), 0);

        assertThat(Differ.compare(doing(), doing(asksTheDaemon, Recordings.write("/var/lib/libuuid/clock.txt")))
                        .findings())
                .isEmpty();
    }

    @Test
    void aPrivateAddressIsAHostLikeAnyOther() {
        assertThat(Differ.compare(doing(), doing(connect("10.0.0.5"))).verdict())
                .isEqualTo(Verdict.REVIEW);
        assertThat(Differ.compare(null, doing(connect("10.0.0.5"))).verdict()).isEqualTo(Verdict.BASELINE);
    }

    @Test
    void anAcknowledgementCoversOneFindingOfOnePackageUntilItExpires() {
        Diff diff = Differ.compare(doing(), doing(connect("10.0.0.5")));
        String id = diff.findings().getFirst().id();
        Instant expiry = Instant.parse("2030-01-01T00:00:00Z");
        List<Acknowledgement> given = List.of(new Acknowledgement(Npm.name("name"), id, "our database", expiry, null));

        assertThat(diff.acknowledging(given, expiry.minusSeconds(1)).verdict()).isEqualTo(Verdict.CHANGED);
        assertThat(diff.acknowledging(given, expiry).verdict()).isEqualTo(Verdict.REVIEW);
        assertThat(diff.acknowledging(List.of(new Acknowledgement(Npm.name("other"), id, "theirs", null, null)), expiry)
                        .verdict())
                .isEqualTo(Verdict.REVIEW);
        assertThat(Differ.compare(doing(), doing(connect("10.0.0.6")))
                        .acknowledging(given, Instant.EPOCH)
                        .verdict())
                .isEqualTo(Verdict.REVIEW);
    }

    @Test
    void aBaselinesRescanCannotEraseAnAlert() {
        Manifest hooking = doing(write("/home/someone/.bashrc"));

        assertThat(Differ.compare(RunMerger.merge(doing(), hooking), RunMerger.merge(hooking, hooking))
                        .flagged())
                .extracting(Finding::rule, Finding::standing)
                .contains(tuple("autostart-write", false));
    }

    @ParameterizedTest
    @CsvSource({"GH_PAT, true", "DB_PWD, true", "REGION, false"})
    void aSettingThatIsShownToTheModelCountsIfItIsASecret(String name, boolean secret) {
        Fact shown = new Fact.Flow(
                Stage.RUN, Actor.PACKAGE, Source.Kind.CREDENTIAL, new Source.Variable(name), new Sink.Model("result"));

        assertThat(Differ.compare(doing(), Recordings.adding(doing(), List.of(shown)))
                        .verdict()
                        .reaches(Level.REVIEW))
                .isEqualTo(secret);
    }

    @Test
    void repeatedCommandsFoldIntoOneRowWithTheUnusualFirst() {
        Manifest manifest = doing(run("git", "status"), run("git", "status"), run("git", "status"), run("git", "push"));

        assertThat(Differ.compare(doing(), manifest).findings().getFirst().evidence())
                .containsExactly("git push  [start]", "git status  [start; 3 times]");
    }
}
