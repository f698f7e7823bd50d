package dev.rugwatch.web;

import dev.rugwatch.advice.Advice;
import dev.rugwatch.api.ReviewRoutes;
import dev.rugwatch.fact.Manifest;
import dev.rugwatch.feed.Freshness;
import dev.rugwatch.feed.Lookup;
import dev.rugwatch.feed.PackageRecord;
import dev.rugwatch.model.PackageName;
import dev.rugwatch.store.Job;
import io.quarkus.qute.CheckedTemplate;
import io.quarkus.qute.TemplateInstance;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The pages. Their expressions are checked against these types when Rugwatch is built. */
@CheckedTemplate(basePath = "")
final class Templates {
    private Templates() {}

    static native TemplateInstance home(
            Freshness freshness, List<Advice> flagged, List<Advice> latest, List<Job> scans);

    static native TemplateInstance search(String query, List<PackageName> matches);

    static native TemplateInstance releases(PackageRecord known, List<Advice> releases, Grid grid);

    static native TemplateInstance diff(
            Advice advice,
            Lookup lookup,
            List<String> versions,
            @Nullable Changes changes,
            Map<String, List<String>> reach);

    static native TemplateInstance manifest(Manifest manifest, List<Activity> tools, List<Activity> phases);

    static native TemplateInstance signIn(boolean refused);

    static native TemplateInstance operator(List<ReviewRoutes.Review> reviews, List<Job> jobs, String proof);

    static native TemplateInstance problem(String heading, String detail);
}
