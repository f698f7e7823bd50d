package dev.rugwatch.store;

import static java.util.stream.Collectors.toMap;

import dev.rugwatch.model.Json;
import dev.rugwatch.model.PackageName;
import dev.rugwatch.model.PackageRef;
import dev.rugwatch.model.PlainText;
import io.quarkus.hibernate.orm.panache.PanacheQuery;
import io.quarkus.panache.common.Sort;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** The current assessment of each release, and the holds on alerts. */
@Singleton
@ReportsDatabaseErrors
public class Assessments {
    record Stored(long id, String document) {
        Assessment read() {
            return Json.read(document, Assessment.class);
        }
    }

    record Listed(String version, boolean withdrawn) {}

    record Named(String name) {}

    record LastQuiet(@Nullable String lastQuiet) {}

    private final Sql sql;

    Assessments(DataSource database) {
        sql = new Sql(database);
    }

    /** Held until the transaction ends. Cursors must become visible in order, or a reader could step over a late one. */
    public void lockForPublishing() {
        sql.run("select from gate where name = 'publishing' for update");
    }

    private static List<Stored> stored(String condition, Object... parameters) {
        return AssessmentRow.find(condition, parameters).project(Stored.class).list();
    }

    @Transactional
    public Optional<Assessment> find(PackageRef release) {
        return stored("name = ?1 and version = ?2", release.name().toString(), release.version()).stream()
                .findFirst()
                .map(Stored::read);
    }

    @Transactional
    public List<Assessment> of(PackageName name) {
        return stored("name", name.toString()).stream().map(Stored::read).toList();
    }

    /** Each assessed version, with whether it is withdrawn. */
    @Transactional
    public Map<String, Boolean> versions(PackageName name) {
        return AssessmentRow.find("name", name.toString()).project(Listed.class).list().stream()
                .collect(toMap(Listed::version, Listed::withdrawn));
    }

    /** By the id of each. */
    @Transactional
    public SortedMap<Long, Assessment> held() {
        return stored("held = true").stream().collect(toMap(Stored::id, Stored::read, (one, _) -> one, TreeMap::new));
    }

    /**
     * The caller holds {@link #lockForPublishing}.
     *
     * @param revisitAt when time alone will change it
     */
    @Transactional
    public void put(Assessment assessment, @Nullable Instant revisitAt) {
        String name = assessment.release().name().toString();
        String version = assessment.release().version();
        AssessmentRow row = AssessmentRow.<AssessmentRow>find("name = ?1 and version = ?2", name, version)
                .singleResultOptional()
                .orElseGet(AssessmentRow::new);
        row.name = name;
        row.version = version;
        row.manifestId = assessment.scans().currentId();
        row.verdict = assessment.effective().verdict().label();
        row.held = assessment.held();
        row.withdrawn = assessment.withdrawn();
        row.revisitAt = revisitAt;
        row.document = PlainText.storable(Json.canonical(assessment));
        row.persistAndFlush();
        // Every later flush would look at it again, and a package may have thousands of releases.
        AssessmentRow.getEntityManager().detach(row);
    }

    @Transactional
    public List<PackageName> due() {
        return names(AssessmentRow.find("revisitAt <= instant")).stream()
                .distinct()
                .toList();
    }

    @Transactional
    public List<PackageName> packages() {
        return names(PackageRow.findAll(Sort.by("name")));
    }

    /** Those whose name has this in it, the shortest first. */
    @Transactional
    public List<PackageName> packagesContaining(String part, int most) {
        return names(PackageRow.find(
                        "locate(lower(?1), lower(substring(name, locate(':', name) + 1))) > 0 order by length(name), name",
                        PlainText.storable(part))
                .page(0, most));
    }

    private static List<PackageName> names(PanacheQuery<?> query) {
        return query.project(Named.class).list().stream()
                .map(row -> PackageName.parse(row.name()))
                .toList();
    }

    @Transactional
    public boolean knows(PackageName name) {
        return PackageRow.count("name", name.toString()) > 0;
    }

    @Transactional
    public Optional<String> lastQuiet(PackageName name) {
        return PackageRow.find("name", name.toString())
                .project(LastQuiet.class)
                .singleResultOptional()
                .map(LastQuiet::lastQuiet);
    }

    @Transactional
    public void setLastQuiet(PackageName name, @Nullable String version) {
        PackageRow.update("lastQuiet = ?1 where name = ?2", version, name.toString());
    }

    /**
     * When an alert may be shown. The first time that it is asked about, that is set to the time given. The caller holds
     * {@link #lockForPublishing}.
     */
    @Transactional
    public Instant holdOf(PackageName name, String finding, Instant otherwise) {
        return hold(name, finding)
                .orElseGet(() -> {
                    HoldRow row = new HoldRow();
                    row.id = new HoldRow.Key(name.toString(), PlainText.storable(finding));
                    // As PostgreSQL keeps it, so that the first answer is the same as later ones.
                    row.until = otherwise.truncatedTo(ChronoUnit.MICROS);
                    row.persist();
                    return row;
                })
                .until;
    }

    @Transactional
    public void endHold(PackageName name, String finding) {
        hold(name, finding).ifPresent(row -> row.until = Instant.EPOCH);
    }

    private static Optional<HoldRow> hold(PackageName name, String finding) {
        return HoldRow.findByIdOptional(new HoldRow.Key(name.toString(), PlainText.storable(finding)));
    }
}
