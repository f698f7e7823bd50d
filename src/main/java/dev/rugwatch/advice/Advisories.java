package dev.rugwatch.advice;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rugwatch.feed.FeedSettings;
import dev.rugwatch.model.PackageRef;
import dev.rugwatch.registry.WebFiles;
import java.util.List;
import java.util.Map;

/** Where OSV records about other people's packages come from. */
public sealed interface Advisories permits AdvisoryService, AdvisoryArchives {
    /** The records that affect each release. One that has none may be absent. */
    Map<PackageRef, List<JsonNode>> about(List<PackageRef> releases);

    /** @param location a service's address, an archive's path or address, or a folder of archives */
    static Advisories at(String location, WebFiles web) {
        return WebFiles.isUrl(location) && !location.endsWith(".zip")
                ? new AdvisoryService(FeedSettings.baseUrl(location, "--osv").replaceFirst("/v1$", ""), web)
                : new AdvisoryArchives(location, web);
    }
}
