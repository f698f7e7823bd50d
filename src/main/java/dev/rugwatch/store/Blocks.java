package dev.rugwatch.store;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.rugwatch.model.PackageName;
import dev.rugwatch.model.PackageRef;
import dev.rugwatch.model.PlainText;
import io.quarkus.panache.common.Sort;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.Transactional;
import java.time.Instant;
import java.util.List;

/** Releases that the gate refuses whatever their verdict. */
@ApplicationScoped
@Transactional
@ReportsDatabaseErrors
public class Blocks {
    public record Block(@JsonProperty("package") PackageRef release, String reason, Instant blockedAt) {}

    /** Replaces an earlier one for the same release. */
    public void put(Block block) {
        remove(block.release());
        BlockRow row = new BlockRow();
        row.name = block.release().name().toString();
        row.version = block.release().version();
        row.reason = PlainText.storable(block.reason());
        row.blockedAt = block.blockedAt();
        row.persistAndFlush();
    }

    public boolean remove(PackageRef release) {
        return BlockRow.delete("name = ?1 and version = ?2", release.name().toString(), release.version()) > 0;
    }

    public List<Block> all() {
        return read(BlockRow.listAll(Sort.by("id")));
    }

    public List<Block> of(PackageName name) {
        return read(BlockRow.list("name", name.toString()));
    }

    private static List<Block> read(List<BlockRow> rows) {
        return rows.stream()
                .map(row -> new Block(PackageName.parse(row.name).at(row.version), row.reason, row.blockedAt))
                .toList();
    }
}
