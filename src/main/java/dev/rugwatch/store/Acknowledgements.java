package dev.rugwatch.store;

import com.google.common.base.Splitter;
import dev.rugwatch.finding.Acknowledgement;
import dev.rugwatch.finding.Scope;
import dev.rugwatch.model.PackageName;
import dev.rugwatch.model.PlainText;
import io.quarkus.panache.common.Sort;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.Transactional;
import java.util.List;

/** Findings that an operator has said are expected. */
@ApplicationScoped
@Transactional
public class Acknowledgements {
    /** Replaces an earlier one for the same finding. */
    public void put(Acknowledgement acknowledgement) {
        remove(acknowledgement.subject(), acknowledgement.finding());
        AcknowledgementRow row = new AcknowledgementRow();
        row.name = acknowledgement.subject().toString();
        row.finding = acknowledgement.finding();
        row.reason = PlainText.storable(acknowledgement.reason());
        row.expires = acknowledgement.expires();
        row.scope = acknowledgement.scope() == null
                ? null
                : String.join(" ", acknowledgement.scope().ids());
        row.persistAndFlush();
    }

    public boolean remove(PackageName name, String finding) {
        return AcknowledgementRow.delete("name = ?1 and finding = ?2", name.toString(), PlainText.storable(finding))
                > 0;
    }

    public List<Acknowledgement> all() {
        return of(AcknowledgementRow.listAll(Sort.by("id")));
    }

    public List<Acknowledgement> of(PackageName name) {
        return of(AcknowledgementRow.list("name", name.toString()));
    }

    private static List<Acknowledgement> of(List<AcknowledgementRow> rows) {
        return rows.stream()
                .map(row -> new Acknowledgement(
                        PackageName.parse(row.name),
                        row.finding,
                        row.reason,
                        row.expires,
                        row.scope == null ? null : new Scope(Splitter.on(' ').splitToList(row.scope))))
                .toList();
    }
}
